"""Start LangGraph's development server, which Studio talks to."""

import os
from importlib.util import find_spec

from crowdjudge.domain.errors import InputError
from crowdjudge.server import config
from crowdjudge.server.deployment import Deployment

# The server reports its use to LangSmith whenever it finds a key.
QUIET = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGSMITH_CONTROL_PLANE_API_KEY": ""}


def start(port: int, jobs: int, browser: bool) -> None:
    if not (find_spec("langgraph_cli") and find_spec("langgraph_api")):
        raise InputError("the `studio` extra is needed; in the checkout: pip install '.[studio]'")
    os.environ.update(config.ENV | QUIET)
    local = {"LANGSMITH_LANGGRAPH_API_VARIANT": "local_dev", "LANGGRAPH_API_URL": "http://127.0.0.1"}
    given = Deployment.of(os.environ | local)

    # Only now, since LangGraph reads the environment as it is imported.
    from langgraph_cli.cli import dev

    from crowdjudge.server.hosting import checked_settings

    checked_settings(given.config)
    with config.written(config.config(keep_minutes=given.keep_minutes)) as path:
        options = [f"--config={path}", f"--port={port}", f"--n-jobs-per-worker={jobs}", "--no-reload"]
        dev.main([*options, *([] if browser else ["--no-browser"])], standalone_mode=False)
