"""Each file here has `ANSWERERS`: by a question's name, a function from request and item to an answer."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any

from benchmarks.provider.request import Json, Request, dice
from benchmarks.provider.words import sentence

Answerer = Callable[[Request, Json], Any]


def answer(request: Request) -> Json:
    answerer = _answerers().get(request.task, _by_schema)
    return {name: answerer(request, item) for name, item in request.items.items()}


@cache
def _answerers() -> dict[str, Answerer]:
    modules = (importlib.import_module(f"{__name__}.{one.name}") for one in pkgutil.iter_modules(__path__))
    return {task: answerer for module in modules for task, answerer in module.ANSWERERS.items()}


def _by_schema(request: Request, item: Json) -> Any:
    """For a custom agent's question: any value of the right shape."""
    chance = dice(item)

    def fill(schema: Json) -> Any:
        if "$ref" in schema:
            return fill(request.types[schema["$ref"].rpartition("/")[2]])
        if "anyOf" in schema:
            return fill(schema["anyOf"][0])
        if "enum" in schema or "const" in schema:
            return chance.choice(schema.get("enum") or [schema["const"]])
        match schema.get("type"):
            case "object":
                return {name: fill(part) for name, part in schema.get("properties", {}).items()}
            case "array":
                return [fill(schema["items"]) for _ in range(schema.get("minItems", 0))]
            case "boolean":
                return chance.random() < 0.5
            case "integer" | "number":
                low = int(schema.get("minimum", 0))
                return chance.randint(low, int(schema.get("maximum", low + 1)))
        return sentence("English", 12, item)

    return fill(request.types["A"])
