from collections.abc import Callable
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from pydantic import BaseModel

from crowdjudge.agents.panel.bench import Bench, Dispute
from crowdjudge.domain.panel import Hearing, Opinion

Opinions = dict[str, Opinion]
Hearings = dict[str, Hearing]

SHOWN, LONGEST_REASON = 5, 300


class Heard(BaseModel):
    """`hearings` is the vault's key for the `Hearings`; `disputes` counts the disputed questions."""

    hearings: str = ""
    disputes: int = 0
    examples: list[dict[str, Any]] = []
    """A few of the disputes in words, for a person who watches in Studio."""


class PanelState(Heard):
    first: str = ""
    second: str = ""


def build_panel(seat: Callable[[Any], Bench]) -> CompiledStateGraph[PanelState, Any, Heard, Heard]:
    """`seat` makes the bench from the context of the graph that holds this one."""

    def judge_a(state: PanelState, runtime: Runtime[Any]) -> dict[str, Any]:
        bench = seat(runtime.context)
        return {"first": bench.vault.put(bench.judges[0](), Opinions)}

    def judge_b(state: PanelState, runtime: Runtime[Any]) -> dict[str, Any]:
        bench = seat(runtime.context)
        return {"second": bench.vault.put(bench.judges[1](), Opinions) if bench.judges[1:] else ""}

    def compare(state: PanelState, runtime: Runtime[Any]) -> dict[str, Any]:
        vault = seat(runtime.context).vault
        sides = [vault.get(key, Opinions) for key in (state.first, state.second) if key]
        hearings = {
            subject: Hearing(opinions=tuple(side.get(subject) for side in sides))
            for subject in sorted({subject for side in sides for subject in side})
        }
        disputes = sum(len(hearing.disputed) for hearing in hearings.values())
        return {"hearings": vault.put(hearings, Hearings), "disputes": disputes}

    def think_and_judge(state: PanelState, runtime: Runtime[Any]) -> dict[str, Any]:
        bench = seat(runtime.context)
        hearings = bench.vault.get(state.hearings, Hearings)
        disputes = [
            Dispute.between(subject, questions, *filter(None, hearing.opinions))
            for subject, hearing in hearings.items()
            if (questions := hearing.disputed)
        ]
        rulings = bench.arbiter(disputes) if bench.arbiter else {}
        ruled = {key: Hearing(opinions=hearings[key].opinions, rulings=said) for key, said in rulings.items()}
        examples = [_in_words(key, ruled[key]) for key in sorted(ruled)[:SHOWN]]
        return {"hearings": bench.vault.put(hearings | ruled, Hearings), "examples": examples}

    graph = StateGraph[PanelState, Any, Heard, Heard](PanelState, input_schema=Heard, output_schema=Heard)
    for node in (judge_a, judge_b, compare, think_and_judge):
        graph.add_node(node)
    graph.add_edge(START, "judge_a").add_edge(START, "judge_b").add_edge(["judge_a", "judge_b"], "compare")
    graph.add_conditional_edges(
        "compare",
        lambda state: "disputed" if state.disputes else "agreed",
        {"disputed": "think_and_judge", "agreed": END},
    )
    return graph.compile(name="disagreement")


def _in_words(subject: str, hearing: Hearing) -> dict[str, Any]:
    """A subject's first dispute."""
    position = min(hearing.rulings)
    sides = {
        judge: {
            "answer": opinion.answers[position][:LONGEST_REASON],
            "reasons": {topic: reason[:LONGEST_REASON] for topic, reason in opinion.reasons.items()},
        }
        for judge, opinion in zip(("judge_a", "judge_b"), filter(None, hearing.opinions), strict=True)
    }
    ruling = {name: text[:LONGEST_REASON] for name, text in hearing.rulings[position]}
    return {"item": subject, "question": position, **sides, "ruling": ruling}
