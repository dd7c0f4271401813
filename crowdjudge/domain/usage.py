"""What a run cost."""

from crowdjudge.domain.base import Model


class Usage(Model):
    requests: int = 0
    reused: int = 0
    prompt_bytes: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    money: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in self})
