"""Start one worker of the self-hosted endpoint: Aegra, on PostgreSQL and Redis."""

import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec

from crowdjudge.domain.errors import InputError
from crowdjudge.server import config
from crowdjudge.server.deployment import Deployment

SERVICES = {
    "DATABASE_URL": "PostgreSQL is needed: set DATABASE_URL to postgresql://USER:PASSWORD@HOST/DATABASE",
    "REDIS_URL": "Redis is needed: set REDIS_URL to redis://HOST:6379",
}
# Aegra's own limit of an hour would end a large campaign's run with model judges.
DEFAULTS = {"BG_JOB_TIMEOUT_SECS": "86400", "ENV_MODE": "PRODUCTION", "CRON_ENABLED": "false"}
_START_UP_LOCK = 0x63726F7764


def start(address: str, port: int, jobs: int) -> None:
    if faults := list(_missing()):
        raise InputError("cannot serve yet:" + "".join(f"\n  {fault}" for fault in faults))
    given = Deployment.of(os.environ)
    os.environ.update(DEFAULTS | config.ENV | os.environ)
    os.environ.update(REDIS_BROKER_ENABLED="true", WORKER_COUNT="1", N_JOBS_PER_WORKER=str(jobs))

    # Only now, since LangGraph reads the environment as it is imported.
    import uvicorn

    from crowdjudge.server.hosting import checked_settings

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            with _in_turn():
                await super().startup(sockets)

    checked_settings(given.config)
    with config.written(config.config(keep_minutes=given.keep_minutes)) as path:
        os.environ["AEGRA_CONFIG"] = str(path)
        Server(uvicorn.Config("aegra_api.main:app", address, port, timeout_graceful_shutdown=10)).run()


def _missing() -> Iterator[str]:
    installed = find_spec("aegra_api")
    if sys.version_info < (3, 12):
        yield f"Python 3.12 or later is needed; this is {sys.version.split()[0]}"
    if not installed:
        yield "the `server` extra is needed; in the checkout: pip install '.[server]'"
    try:
        Deployment.of(os.environ | {"LANGGRAPH_API_URL": ""})
    except InputError as error:
        yield str(error)
    for name, advice in SERVICES.items():
        if not os.environ.get(name):
            yield advice
        elif installed:
            yield from _unreachable(name, os.environ[name])


def _unreachable(name: str, url: str) -> Iterator[str]:
    psycopg, redis = import_module("psycopg"), import_module("redis")
    service = SERVICES[name].split()[0]
    try:
        if name == "DATABASE_URL":
            psycopg.connect(url, connect_timeout=5).close()
        else:
            redis.from_url(url, socket_timeout=5, socket_connect_timeout=5).ping()
    except (psycopg.OperationalError, redis.RedisError) as error:
        yield f"{service} does not answer at {name}: {str(error).splitlines()[0]}"
    except (psycopg.Error, ValueError):  # These quote the address, and so its password.
        yield f"{name} is not a {service} address"


@contextmanager
def _in_turn() -> Iterator[None]:
    """Workers that start together would create the same tables at once."""
    with import_module("psycopg").connect(os.environ["DATABASE_URL"], autocommit=True) as database:
        # Polled, since an index that is built concurrently waits for every query, a waiting one too.
        while not database.execute("SELECT pg_try_advisory_lock(%s)", [_START_UP_LOCK]).fetchone()[0]:
            time.sleep(0.2)
        yield
