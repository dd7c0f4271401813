"""Running a graph in this process."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar

from anyio.from_thread import start_blocking_portal
from langgraph.pregel import Pregel

P = ParamSpec("P")
T = TypeVar("T")
Progress: TypeAlias = Callable[[str, int, int], None]
"""Hears a stage's name, how much of it is done, and its total."""


def silent(stage: str, done: int, total: int) -> None:
    pass


async def follow(graph: Pregel[Any, Any, Any, Any], request: object, progress: Progress) -> dict[str, Any]:
    """Run the graph to its end, and give the last value that a node wrote to each field."""
    written: dict[str, Any] = {}
    event: Any
    async for parents, mode, event in graph.astream(request, stream_mode=["tasks", "custom"], subgraphs=True):
        if mode == "custom" and isinstance(event, dict) and event.keys() == {"stage", "done", "total"}:
            progress(event["stage"], event["done"], event["total"])
        elif mode == "tasks" and not parents:
            progress(event["name"], int("result" in event), 1)
            written |= event.get("result") or {}
    return written


def blocking(function: Callable[P, Awaitable[T]]) -> Callable[P, T]:
    """It works inside a notebook's event loop too, and Ctrl-C cancels it, which stops the gateway."""

    @wraps(function)
    def call(*args: P.args, **options: P.kwargs) -> T:
        with start_blocking_portal() as portal:
            return portal.call(partial(function, *args, **options))

    return call
