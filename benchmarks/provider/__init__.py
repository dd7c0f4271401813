"""A simulated OpenAI-compatible provider. It shows cost and fault handling, never quality.

with serve(Behaviour(fault="500")) as provider:
    ...  # use provider.url, then read provider.stats() or provider.requests
"""

from benchmarks.provider.behaviour import FAULTS, Behaviour
from benchmarks.provider.server import Provider, serve

__all__ = ["FAULTS", "Behaviour", "Provider", "serve"]
