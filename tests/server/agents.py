"""Custom agents in every form, for the servers' settings to name."""

import asyncio

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import BaseModel

from crowdjudge import Desk


class Tally(BaseModel):
    scores: dict[str, float] = {}


def count(state: Tally, runtime: Runtime[Desk]):
    desk = runtime.context
    desk.vault.put("a visit to the store", str)
    return {"scores": {tester: min(100, len(items)) for tester, items in desk.reports.items()}}


async def count_later(state: Tally, runtime: Runtime[Desk]):
    await asyncio.sleep(0)
    return count(state, runtime)


def graph(node, name):
    return StateGraph(Tally, Desk).add_node("count", node).add_edge(START, "count").compile(name=name)


plain_graph, async_graph = graph(count, "plain_graph"), graph(count_later, "async_graph")


async def async_function(desk):
    await asyncio.sleep(0)
    return dict.fromkeys(desk.reports, 50)


def fragile(desk):
    if "unlucky" in desk.reports:
        raise FileNotFoundError("/srv/private/list.txt")
