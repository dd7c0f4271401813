"""What the servers' tests send."""

import base64
import io
import json
import time
import zipfile
from pathlib import Path

from tests.builders import EXAMPLE, REPORTS, REQUIREMENTS, ROOT, case, defect

TOKENS = {name: f"secret-token-of-{name}" for name in ("ann", "bob", "cyd", "dee", "eve")}
KEY = "secret-key-of-the-provider"
AGENTS = ("plain_graph", "async_graph", "async_function", "fragile")


def write_settings(folder, url):
    agents = [f"{Path(__file__).with_name('agents.py')}:{name}" for name in AGENTS]
    agents.append(f"{ROOT / 'examples' / 'negative_testing.py'}:negative_testing")
    (path := folder / "crowdjudge.toml").write_text(
        f"""
        agents = {json.dumps(agents)}
        providers.default = {{ base_url = "{url}", key_env = "SIMULATED_KEY", concurrency = 4 }}
        batch.items = 5
        [profiles.panel]
        judge_a.model = "a"
        judge_b.model = "b"
        arbiter.model = "c"
        """
    )
    return path


def upload(name, content):
    return {"name": name, "base64": base64.b64encode(content).decode()}


def example(folder=EXAMPLE):
    paths = [folder / REQUIREMENTS.name, *(folder / REPORTS.name).rglob("*.csv")]
    files = [upload(path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths]
    return {"files": files, "reports": [REPORTS.name], "requirements": REQUIREMENTS.name}


def small(tester="a"):
    items = [case(tester, "Sign in"), defect(tester, "The app crashes when a photo is attached")]
    return {"records": [item.model_dump(mode="json") for item in items]}


def new_thread(client):
    return f"/threads/{client.post('/threads', json={}).raise_for_status().json()['thread_id']}"


def start(client, thread, input=None, graph="assess", **more):
    body = {"assistant_id": graph, **({} if input is None else {"input": input}), **more}
    return f"{thread}/runs/{client.post(f'{thread}/runs', json=body).raise_for_status().json()['run_id']}"


def finish(client, run):
    return client.get(f"{run}/join").raise_for_status().json()


def grade(client, input=None, thread=None, **more):
    return finish(client, start(client, thread or new_thread(client), input, **more))


def grade_all(client, inputs, **more):
    """At once, since a server takes up to a second to notice each."""
    return [finish(client, run) for run in [start(client, new_thread(client), one, **more) for one in inputs]]


def error(output):
    return output["__error__"]["message"]


def files(client, output):
    archive = zipfile.ZipFile(
        io.BytesIO(client.get(f"/results/{output['result_key']}.zip").raise_for_status().content)
    )
    return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
