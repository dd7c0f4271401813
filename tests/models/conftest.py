from pathlib import Path

import pytest

from benchmarks.provider import serve
from crowdjudge import Item, Settings, assess

FEATURES = {
    "account": "Create an account with an address",
    "basket": "Remove a product from the basket",
    "search": "Search products by keyword",
    "export": "Export orders as spreadsheet",
}


@pytest.fixture
def example():
    return Path(__file__).parents[2] / "examples" / "campaign"


@pytest.fixture
def provider():
    with serve() as running:
        yield running


@pytest.fixture
def report():
    def make(tester, cases=4, defects=2):
        """Every item carries a word that only this tester uses: their name backwards."""
        mark, features = tester[::-1].lower(), list(FEATURES.items())
        return [
            Item(
                tester=tester,
                kind=kind,
                id=f"ID-{number}",
                title=f"{text} {'works' if kind == 'case' else 'crashes the app'}",
                environment="Pixel 7, Android 14",
                steps=f"1. Open the {name} screen\n2. Type {mark}{number}\n3. Tap the {name} button",
                expected=f"The {name} screen shows {mark}{number}",
                actual="" if kind == "case" else f"The app closes with error {name}-{number}",
            )
            for kind, count in (("case", cases), ("defect", defects))
            for number, (name, text) in enumerate(features[:count])
        ]

    return make


@pytest.fixture
def records(report):
    return report("Amara") + report("Boris", 3, 1) + report("Chidi", 2, 3)


@pytest.fixture
def settings(provider):
    def make(served=None, **more):
        roles = {"judge_a": {"model": "a"}, "judge_b": {"model": "b"}, "arbiter": {"model": "c"}}
        default = {"base_url": provider.url, "backoff": 0, **(served or {})}
        return Settings.model_validate({"providers": {"default": default}, "roles": roles, **more})

    return make


@pytest.fixture
def run(records, settings, tmp_path):
    document = tmp_path / "requirements.md"
    document.write_text("# Shop\n" + "\n".join(f"{n}. {text}" for n, text in enumerate(FEATURES.values(), 1)))

    def go(items=records, chosen=None, **options):
        options = {"requirements": None if "points" in options else document, **options}
        return assess(items, settings=chosen or settings(), **options)

    return go
