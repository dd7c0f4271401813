"""The check before every route, the server's own too, and the proof at start-up that it holds."""

import re
from collections.abc import MutableMapping
from typing import Any

import httpx
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from crowdjudge.domain.errors import InputError
from crowdjudge.server.deployment import deployment
from crowdjudge.tools.loopback import is_loopback

HEALTH = ("/ok", "/live", "/ready")
STUDIO = re.compile(r"https://(\w+\.)?smith\.langchain\.com")
# The development server's tools act on every user's threads, and ask for no token.
DEV_TOOLS = ("/internal/", "/deploy")
_PAST_THE_GATE = "crowdjudge.past_the_gate"


class Gate:
    installed = False

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_free = scope["type"] == "lifespan" or scope.get(_PAST_THE_GATE)
        refusal = None if is_free else _stranger(scope) or _too_large(Headers(scope=scope))
        await (refusal or self.app)(scope, receive, send)


def install() -> Middleware:
    Gate.installed = True
    return Middleware(Gate)


def _stranger(scope: Scope) -> JSONResponse | None:
    headers, path = Headers(scope=scope), scope["path"].removeprefix(scope.get("root_path", ""))
    if not deployment().users:
        # Any web page can make a browser call loopback, directly or by pointing its own name there.
        origin = headers.get("origin", "http://localhost")
        if is_loopback(f"//{headers.get('host', '')}") and (STUDIO.fullmatch(origin) or is_loopback(origin)):
            return None
        return JSONResponse({"detail": "Without a token, only Studio and local programs may call."}, 403)
    is_preflight = scope.get("method") == "OPTIONS" and "origin" in headers
    if path in HEALTH or (is_preflight and "access-control-request-method" in headers):
        return None
    if not deployment().user(headers):
        return JSONResponse({"detail": "A valid token is needed."}, 401, {"WWW-Authenticate": "Bearer"})
    return JSONResponse({"detail": "Not Found"}, 404) if path.startswith(DEV_TOOLS) else None


def _too_large(headers: Headers) -> JSONResponse | None:
    if "transfer-encoding" in headers:
        return JSONResponse({"detail": "A request must state its Content-Length."}, 411)
    if int(headers.get("content-length", 0)) > (limit := deployment().max_request_mb) * 2**20:
        return JSONResponse({"detail": f"A request may take {limit} MB at most; zip the reports."}, 413)
    return None


async def prove_shut(app: ASGIApp) -> None:
    """Call the server in memory with no token: through the gate, and past it.

    Only the server's own authentication keeps users apart, and Aegra merely warns if that fails to load.
    """

    async def past_the_gate(scope: MutableMapping[str, Any], receive: Receive, send: Send) -> None:
        await app({**scope, _PAST_THE_GATE: True}, receive, send)

    for entry in (app, past_the_gate):
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(entry), base_url="http://localhost"
        ) as client:
            for headers in ({}, {"x-auth-scheme": "langsmith"}, {"authorization": "Bearer wrong"}):
                reply = await client.post("/threads/search", json={}, headers=headers)
                if reply.status_code not in (401, 403):
                    raise InputError(
                        f"refusing to start: a request with no valid token got status {reply.status_code}; "
                        "`auth` in langgraph.json must name crowdjudge/server/auth.py:auth "
                        "and set disable_studio_auth"
                    )
