"""A fault gives the clean run's scores or an explicit "ungraded", never a wrong score."""

import time

import pytest

from benchmarks.provider import FAULTS, Behaviour
from crowdjudge.cli import main
from crowdjudge.domain.errors import ProviderError

PASSING = [fault for fault in FAULTS if fault != "quota"]


@pytest.mark.parametrize("fault", PASSING)
def test_one_request_in_seven_changes_nothing(run, settings, provider, fault):
    clean = run(cache=False)
    provider.behaviour = Behaviour(fault=fault, retry_after=0.01)
    result = run(chosen=settings({"timeout": 0.5} if fault == "hang" else {}), cache=False)
    assert provider.stats()["faults"] > 2
    assert result.judged == clean.judged
    assert not result.usage.causes


@pytest.mark.parametrize("fault", PASSING)
def test_a_lasting_fault_leaves_only_its_items_ungraded_until_a_rerun(run, settings, provider, fault):
    chosen = settings({"timeout": 0.4 if fault == "hang" else 60, "retries": 0}, without=["competitiveness"])
    provider.behaviour = Behaviour(fault=fault, every=1, only="idihc2", retry_after=0)
    result = run(chosen=chosen)
    items = result.judged.campaign.by_key
    assert result.provisional and result.usage.causes
    assert [
        items[key].steps.count("idihc2") for key, marks in result.judged.writing.marks.items() if "?" in marks
    ] == [1]

    provider.behaviour = Behaviour()
    provider.reset()
    assert not run(chosen=chosen).provisional
    assert all(len(request.items) == 1 and "idihc2" in request.text for request in provider.requests)


def test_an_outage_ends_soon_with_status_3_and_its_cause(provider, example, tmp_path, capsys):
    provider.behaviour = Behaviour(fault="500", every=1)
    config = tmp_path / "crowdjudge.toml"
    config.write_text("[providers.default]\nbackoff = 0\n")
    options = [
        "--config",
        str(config),
        "--out",
        str(tmp_path / "out"),
        "--base-url",
        provider.url,
        "--model",
        "a",
    ]
    assert main(["assess", str(example / "reports" / "testcases"), *options]) == 3
    assert "HTTP 500" in capsys.readouterr().out
    assert provider.stats()["requests"] < 150


def test_bugs_that_could_not_be_compared_are_ungraded(run, settings, provider):
    provider.behaviour = Behaviour(fault="empty", every=1, only="merge bugs")
    result = run(chosen=settings(batch={"defects": 4}))
    assert result.provisional and result.judged.clusters.unjudged


def test_no_grading_on_a_partial_requirement_tree(run, provider):
    provider.behaviour = Behaviour(fault="empty", every=1, only="Export orders")
    with pytest.raises(ProviderError, match=r"requirement tree could not be built.*empty"):
        run()
    assert set(provider.stats()["tasks"]) == {"outline requirements"}


@pytest.mark.parametrize(
    "quirk",
    [
        {"refuse": "json_schema"},
        {"refuse": "json_schema,json_object,temperature", "wrap": "think"},
        {"wrap": "fence"},
    ],
)
def test_providers_quirks_cost_a_few_requests_at_most(run, settings, provider, quirk):
    clean = run(cache=False)
    provider.behaviour = Behaviour(**quirk)
    result = run(chosen=settings({"concurrency": 1}), cache=False)
    assert result.judged == clean.judged
    assert result.usage.requests <= clean.usage.requests + 12


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        (Behaviour(key="right"), "key was refused.*OPENAI_API_KEY"),
        (Behaviour(fault="quota", every=1), "quota"),
    ],
)
def test_a_bad_key_or_an_empty_quota_stops_everything(run, settings, provider, monkeypatch, behaviour, cause):
    monkeypatch.setenv("OPENAI_API_KEY", "very-secret")
    provider.behaviour = behaviour
    with pytest.raises(ProviderError, match=cause) as raised:
        run(chosen=settings({"concurrency": 1}), requirements=None)
    assert provider.stats()["requests"] == 1
    assert "very-secret" not in str(raised.value)


def test_retry_after_is_honoured(run, settings, provider):
    provider.behaviour = Behaviour(fault="429", every=2, only="suggest scenarios", retry_after=0.6)
    run(chosen=settings(without=["textuality"]), cache=False)
    start = time.monotonic()
    run(chosen=settings(without=["textuality"]), cache=False)
    assert provider.stats()["faults"] == 1
    assert time.monotonic() - start >= 0.6
