from concurrent.futures import Future
from importlib import import_module

import pytest

from crowdjudge.domain.errors import ProviderError


@pytest.mark.parametrize(("kind", "is_logged"), [(ProviderError, False), (KeyError, True)])
def test_a_shutdown_race_does_not_log_what_a_provider_said(caplog, kind, is_logged):
    """The race itself is too rare to wait for, so this does what LangGraph's callback then does."""
    import_module("crowdjudge.graph.threads")

    def too_late(_):
        raise RuntimeError("cannot schedule new futures after shutdown")

    (task := Future()).add_done_callback(too_late)
    try:
        try:
            raise ValueError("Incorrect API key provided: " + "secret".upper())
        except ValueError:
            raise kind("the key was refused")  # noqa: B904
    except kind as error:
        task.set_exception(error)
    assert ("SECRET" in caplog.text) == is_logged
