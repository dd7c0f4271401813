"""One file a command, each with `register(commands)`. Heavy imports wait until the command runs."""

import argparse
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
