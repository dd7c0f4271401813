"""Progress, as custom events on LangGraph's stream: the terminal, Studio and API callers all read these."""

from contextlib import suppress

from langgraph.config import get_stream_writer


def report(stage: str, done: int, total: int) -> None:
    """Call it from the node's own thread. Outside a graph, nobody listens."""
    with suppress(RuntimeError):
        get_stream_writer()({"stage": stage, "done": done, "total": total})
