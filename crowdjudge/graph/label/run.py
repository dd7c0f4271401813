"""The label graph as one call."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING

from langgraph.store.memory import InMemoryStore

from crowdjudge.domain.settings import Settings
from crowdjudge.domain.settings.models import RoleName
from crowdjudge.graph.host import Host
from crowdjudge.graph.label import wire
from crowdjudge.graph.label.state import Outcome, Request
from crowdjudge.graph.local import Progress, blocking, follow, silent
from crowdjudge.tools.gateway import local_answers

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


@blocking
async def label(
    request: Request,
    settings: Settings | None = None,
    *,
    chat_models: Mapping[RoleName, "BaseChatModel"] | None = None,
    cache: bool = True,
    estimate: bool = False,
    progress: Progress = silent,
) -> Outcome:
    """Bad input raises `InputError`. The options are those of `assess`."""
    with local_answers() if cache else nullcontext() as answers:
        host = Host(settings or Settings(), chat_models or {}, answers, estimate=estimate)
        written = await follow(wire(host).compile(store=InMemoryStore(), name="label"), request, progress)
    return Outcome(reports=written["reports"], usage=written["usage"])
