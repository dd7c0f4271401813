"""The label graph as one call."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from langgraph.store.memory import InMemoryStore

from crowdjudge.domain.settings import Settings
from crowdjudge.domain.settings.models import RoleName
from crowdjudge.graph.host import Host
from crowdjudge.graph.label import wire
from crowdjudge.graph.label.state import Outcome, Request
from crowdjudge.tools.gateway import local_answers

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


def label(
    request: Request,
    settings: Settings | None = None,
    *,
    chat_models: Mapping[RoleName, "BaseChatModel"] | None = None,
    cache: bool = True,
    estimate: bool = False,
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
) -> Outcome:
    """Bad input raises `InputError`. The options are those of `assess`."""
    with local_answers() if cache else nullcontext() as answers:
        host = Host(settings or Settings(), chat_models or {}, answers, estimate=estimate)
        graph = wire(host).compile(store=InMemoryStore(), name="label")
        event: Any
        for parents, mode, event in graph.stream(request, stream_mode=["values", "custom"], subgraphs=True):
            if mode == "custom":
                progress(event["stage"], event["done"], event["total"])
            elif not parents:
                last = event
    return Outcome(reports=last["reports"], usage=last["usage"])
