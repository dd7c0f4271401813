"""The settings that turn verdicts into scores and pay. A result keeps a copy."""

from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, NonNegativeFloat, model_validator

from crowdjudge.domain.base import Model
from crowdjudge.domain.trees import Severity


class Rarity(Model):
    """Each of a bug's n finders earns `s_max * weight * decay ** (n - 1) / n`."""

    s_max: float = Field(10.0, gt=0)
    count: Literal["testers", "rows"] = Field("testers", description="What n counts; the paper counts rows.")
    decay: float = Field(1.0, gt=0, le=1)
    severity: dict[Severity, NonNegativeFloat] = Field({}, description="Weights by a reviewer's severity.")


class Pay(Model):
    pool: Decimal = Field(gt=0, lt=10**15)
    currency: str = ""
    decimals: int = Field(2, ge=0, le=8, description="Digits of the minor unit: 2 for cents, 0 for yen.")

    @model_validator(mode="after")
    def _whole_units(self) -> Self:
        if self.pool != round(self.pool, self.decimals):
            raise ValueError(f"the pool has more than {self.decimals} decimals")
        return self


class Scoring(Model):
    weights: dict[str, NonNegativeFloat] = Field({}, description="By dimension; 1 where not given.")
    min_cases: int = Field(3, ge=0, description="Fewer cases than this are too thin a sample of writing.")
    rarity: Rarity = Rarity()
    pay: Pay | None = None
