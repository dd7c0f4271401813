"""Real providers and proxies word their errors in many ways."""

import json

import pytest

from benchmarks.provider.replies import Reply, error
from crowdjudge import ProviderError


@pytest.fixture
def refuse(provider, monkeypatch):
    def install(refusal):
        answer = provider.complete
        monkeypatch.setattr(provider, "complete", lambda one, key: refusal(one.body) or answer(one, key))

    return install


def test_a_refusal_that_names_nothing_costs_the_format_and_not_the_sampling(run, provider, refuse):
    refuse(lambda body: "response_format" in body and error(400, "Invalid parameter."))
    assert not run().provisional
    assert all("temperature" in request.body for request in provider.requests)


def test_an_echo_of_a_testers_words_stops_nothing(run, records, refuse):
    refuse(lambda body: "response_format" in body and error(400, f"Bad response_format: {json.dumps(body)}"))
    words = {"actual": "It says insufficient balance, and shows the API key"}
    assert not run([one.model_copy(update=words) for one in records], requirements=None).provisional


@pytest.mark.parametrize(
    "reply",
    [
        error(502, '<html itemtype="https://schema.org/WebPage">Bad gateway</html>'),
        error(400, "This exceeds the context length, with 900 tokens in the response_format schemas."),
        Reply(200, {"choices": []}),
    ],
)
def test_other_faults_do_not_cost_the_schema(run, provider, refuse, reply):
    once = iter([reply])
    refuse(lambda body: '"2":' in body["messages"][-1]["content"] and next(once, None))
    assert not run().provisional
    assert {request.body["response_format"]["type"] for request in provider.requests} == {"json_schema"}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(200, {"error": {"message": "Add credits.", "code": 402}}), "quota"),
        (error(429, "余额不足，请充值。"), "quota"),
        (error(401, "This key broke our content policy."), "key"),
    ],
)
def test_what_no_retry_can_mend_stops_the_run(run, refuse, reply, cause):
    refuse(lambda body: reply)
    with pytest.raises(ProviderError, match=cause):
        run()
