"""What `langgraph.json` serves. The server brings its own checkpointer and store."""

from pathlib import Path

from crowdjudge.graph.assess import wire
from crowdjudge.graph.host import Host
from crowdjudge.tools.config import load_settings

host = Host(load_settings(), folders=[Path.cwd()])
assess = wire(host).compile(name="assess")
