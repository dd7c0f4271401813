"""The one way to a model."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from langgraph.store.base import BaseStore

from crowdjudge.domain.settings.models import Models, RoleName
from crowdjudge.domain.usage import Usage

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


class Gateway:
    """One run's access to its models, shared by all of the run's nodes on this worker."""

    def __init__(
        self,
        settings: Models,
        *,
        chat_models: Mapping[RoleName, "BaseChatModel"] | None = None,
        prompts: Path | None = None,
        answers: BaseStore | None = None,
        namespace: tuple[str, ...] = ("answers",),
        spent: Usage | None = None,
        estimate: bool = False,
    ) -> None:
        self.settings = settings

    def model(self, role: RoleName) -> str | None:
        """The name of the model that fills a role, or None where the embedded judge does."""
        return None

    def take_usage(self) -> Usage:
        """What was spent since the last call."""
        return Usage()
