"""Which model fills which role, and where it is served."""

from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, field_validator

from crowdjudge.domain.base import Model

EMBEDDED = "embedded"
DEFAULT_PROVIDER = "default"
RoleName = Literal["judge_a", "judge_b", "arbiter", "analyst"]


class Provider(Model):
    """An OpenAI-compatible endpoint."""

    base_url: str | None = Field(None, description="By default OPENAI_BASE_URL, or else OpenAI's.")
    key_env: str | None = Field(
        None,
        pattern=r"^([A-Za-z_][A-Za-z0-9_]*)?$",
        description="The variable that holds its key; empty for none. Only `default` assumes OPENAI_API_KEY.",
    )
    concurrency: int = Field(8, ge=1, le=512)
    requests_per_minute: float | None = Field(None, gt=0)
    timeout: float = Field(300, gt=0, le=86_400, description="Seconds to wait for one reply.")
    retries: int = Field(5, ge=0, le=20, description="After a timeout, a rate limit or a server's error.")
    backoff: float = Field(0.5, ge=0, le=60, description="Seconds before the first retry; then it doubles.")

    @field_validator("base_url")
    @classmethod
    def _address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("must be an address such as https://api.example.com/v1")
        if "@" in parts.netloc or parts.query:
            raise ValueError("must hold no password or query; keys go in the environment")
        return url.rstrip("/")


class Role(Model):
    model: str = Field(min_length=1, description=f"A model's name, or `{EMBEDDED}` for the built-in judge.")
    provider: str = DEFAULT_PROVIDER
    temperature: float | None = Field(0.1, ge=0, le=2)
    top_p: float | None = Field(0.9, gt=0, le=1)
    options: dict[str, JsonValue] = Field({}, description="More of the request's body, such as max_tokens.")

    @field_validator("options")
    @classmethod
    def _plain_completion(cls, options: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if taken := options.keys() & {"model", "messages", "stream", "tools", "response_format"}:
            raise ValueError(f"{min(taken)} cannot be set here")
        return options


class Roles(Model):
    """With none set, the embedded judges do everything."""

    judge_a: Role | None = None
    judge_b: Role | None = None
    arbiter: Role | None = Field(None, description="Rules on disputes; by default the first model.")
    analyst: Role | None = Field(None, description="Builds trees, maps and clusters; by default the arbiter.")

    @field_validator("arbiter")
    @classmethod
    def _can_rule(cls, role: Role | None) -> Role | None:
        if role and role.model == EMBEDDED:
            raise ValueError("must be a model, since the embedded judge cannot weigh reasons")
        return role


class Price(Model):
    """For a million tokens, in any one currency."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class Budget(Model):
    """The most that one run may spend."""

    requests: int | None = Field(None, ge=0)
    tokens: int | None = Field(None, ge=0)
    money: float | None = Field(None, ge=0)


class Batch(Model):
    """How much goes into one request."""

    items: int = Field(20, ge=1, le=100, description="Items to grade; twice as many to map, unless it is 1.")
    defects: int = Field(50, ge=4, le=500, description="Defects to cluster.")
    characters: int = Field(24_000, ge=1_000, description="Of items or of a document, whatever their number.")


class Models(Model):
    """The settings that the gateway reads."""

    providers: dict[str, Provider] = {}
    roles: Roles = Roles()
    prices: dict[str, Price] = Field({}, description="By the model's name.")
    budget: Budget = Budget()
    batch: Batch = Batch()
