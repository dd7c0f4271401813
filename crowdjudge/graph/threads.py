"""Nodes that run in a thread of their own when the graph runs asynchronously."""

from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from langchain_core.runnables import RunnableLambda

S = TypeVar("S")


def threaded(node: Callable[[S], dict[str, Any]]) -> RunnableLambda[S, dict[str, Any]]:
    """Long nodes would fill the event loop's few shared threads, which its checkpointer needs too."""

    async def in_thread(state: S) -> dict[str, Any]:
        return await anyio.to_thread.run_sync(
            node, state, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1)
        )

    return RunnableLambda(node, in_thread)
