"""What is asked, and about what."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

A = TypeVar("A", bound=BaseModel)


@dataclass(frozen=True)
class Subject:
    """One thing to ask about. Its key and group are never sent."""

    key: str
    data: Mapping[str, Any]
    """JSON values. They are masked and fenced."""
    group: str = ""
    """Subjects of different groups share neither a request nor a stored answer."""
    reference: Mapping[str, Any] = field(default_factory=dict)
    """Entries that its data points to. A request holds each entry once."""


@dataclass(frozen=True)
class Question(Generic[A]):
    """The same for every subject. A request numbers its subjects, and the reply is `{"1": answer, ...}`."""

    name: str
    """Names the stage in progress reports, and the task in the prompt."""
    instructions: str
    """The system message. It is trusted, so testers' text does not belong here."""
    answer: type[A]
    check: Callable[[Subject, A], None] | None = None
    """Raises ValueError to refuse an answer that its type allows. The model is told the message."""
    reference: Mapping[str, Any] = field(default_factory=dict)
    """Entries for every request, sent ahead of the subjects so that providers can cache them."""
    history: Sequence[tuple[Literal["user", "assistant"], str]] = ()
    """Earlier turns of the conversation. They are masked."""
    answer_tokens: int = 60
    """The usual length of one answer, for estimates and budgets."""
    guess: Callable[[Subject], A] | None = None
    """In an estimate only: a stand-in for an answer, so that the stages that follow can be counted."""
