"""The manual's examples run, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil
import tomllib

import pytest

from benchmarks.provider import serve
from crowdjudge import assess, build_graph
from crowdjudge.cli import build_parser, main
from tests.builders import REPORTS, REQUIREMENTS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
by_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    assess(REPORTS, REQUIREMENTS, out=(folder := tmp_path_factory.mktemp("out")))
    return folder


@pytest.fixture
def checkout(graded, tmp_path, monkeypatch):
    """As the README's first command leaves it."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(graded, tmp_path / "out")
    shutil.copy(graded / "points.csv", tmp_path)
    monkeypatch.chdir(tmp_path)


@by_page
def test_python_and_toml_examples(page, checkout):
    for code in blocks(page, "python"):
        exec(code, {"__name__": "example"})
    for text in blocks(page, "toml"):
        assert tomllib.loads(text)


@by_page
def test_commands_parse_and_those_on_the_examples_run(page, checkout):
    text = "".join(blocks(page, "sh")).replace("\\\n", " ")
    for command in re.findall(r"(?m)(?:^|bin/)crowdjudge ([^&#\n]*)", text):
        build_parser().parse_args(shlex.split(command))
        if "examples/" in command and not command.startswith("studio"):  # tests/server runs that one.
            with serve() as provider:
                assert main(shlex.split(re.sub(r"http://127\S+", provider.url, command))) == 0


@by_page
def test_links(page):
    for target in re.findall(r"\]\((?!http)([^)#]*)[^)]*\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["load_documents.py", "negative_testing.py"])
def test_example_scripts(name, capsys):
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
    assert capsys.readouterr().out.count("tester-") == 10


def test_the_architecture_shows_the_graph_as_the_code_draws_it():
    drawn = build_graph().get_graph(xray=True).draw_mermaid(with_styles=False)
    [shown] = blocks(ROOT / "docs/architecture.md", "mermaid")
    assert sorted(shown.split()) == sorted(drawn.split())
