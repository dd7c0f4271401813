"""Start the simulated provider on loopback. GET /stats gives its counters, and DELETE /stats clears them."""

import argparse
from contextlib import suppress
from dataclasses import fields

from benchmarks.provider import Behaviour, Provider

parser = argparse.ArgumentParser(prog="python -m benchmarks.provider", description=__doc__)
parser.add_argument("--port", type=int, default=8080, help="0 takes a free one (default: 8080)")
for setting in fields(Behaviour):
    option = f"--{setting.name.replace('_', '-')}"
    parser.add_argument(option, type=type(setting.default), default=setting.default, **setting.metadata)
options = vars(parser.parse_args())
try:
    provider = Provider(options.pop("port"), Behaviour(**options), keep=False)
except (OSError, ValueError, OverflowError) as error:
    parser.error(str(error))
print(f"Simulated provider at {provider.url}", flush=True)
with provider, suppress(KeyboardInterrupt):
    provider.serve_forever()
