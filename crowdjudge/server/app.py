"""What `langgraph.json` adds to the server: the gate and the routes to results."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from starlette.applications import Starlette

from crowdjudge.server import gate, stored
from crowdjudge.server.deployment import deployment


@asynccontextmanager
async def lifespan(app: Starlette) -> AsyncIterator[None]:
    if deployment().users:
        await gate.prove_shut(app)
    sweeper = asyncio.create_task(stored.sweep())
    yield
    sweeper.cancel()


# Aegra takes only FastAPI's subclass, which LangGraph's server does not install.
app: Starlette = (import_module("fastapi").FastAPI if stored.ON_AEGRA else Starlette)(
    routes=stored.routes,
    middleware=[gate.install()],
    lifespan=lifespan,
)
