"""Opt-in: the example against a real llama-server. It shows that the protocol works, not quality."""

import os

import pytest

from crowdjudge import Settings, assess

URL = os.environ.get("CROWDJUDGE_LLAMA_URL")


@pytest.mark.skipif(not URL, reason="set CROWDJUDGE_LLAMA_URL to a llama-server's /v1")
def test_the_example(example, tmp_path):
    # A tiny model rambles, and two cores are slow: a part of the example, and a cap on every reply.
    roles = {
        seat: {"model": "local", "options": {"max_tokens": 700, "seed": seed, "repeat_penalty": 1.2}}
        for seed, seat in enumerate(("judge_a", "judge_b", "arbiter"))
    }
    served = {"default": {"base_url": URL, "concurrency": 4, "timeout": 900}}
    settings = Settings.model_validate({"providers": served, "roles": roles, "batch": {"items": 2}})
    points = tmp_path / "points.txt"
    points.write_text("Sign up\nLog in and out\nCreate a list\n")
    reports = [example / "reports" / kind / "tester-09.csv" for kind in ("testcases", "defects")]

    result = assess(reports, points=points, settings=settings, out=tmp_path / "out")
    writing, usage = result.judged.writing, result.usage
    print(usage, writing.marks, result.judged.coverage.links, result.judged.clusters, sep="\n")

    assert usage.input_tokens and not usage.unmetered
    assert any(all(hearing.opinions) for hearing in writing.hearings.values())
    # Whatever the model got wrong is ungraded with a cause.
    assert bool(usage.causes) or not result.provisional
    assert result.provisional or not any("?" in marks for marks in writing.marks.values())
