"""An item as both the judges and the arbiter read it."""

from collections import defaultdict
from typing import Any

from crowdjudge.agents.showing import Showing
from crowdjudge.domain.campaign import CONTENT, Item

# What testers tend to repeat comes first, so that items which share it fall into one request.
EVERYTHING = tuple(dict.fromkeys(("environment", "precondition", *CONTENT)))
# The built-in rubric measures these, but a user's own may ask about them.
BOOKKEEPING = ("outcome", "priority", "severity", "type")
PROSE = tuple(name for name in EVERYTHING if name not in BOOKKEEPING)
SHORT = {"environment": "env", "precondition": "precond", "description": "desc"}


class Items(Showing):
    def shown(self, item: Item) -> dict[str, Any]:
        """A text that fills several fields is sent once, as in `expected=actual`."""
        is_custom = self._desk.settings.rubric is not None
        names = defaultdict(list)
        for name, text in self.fields(item, EVERYTHING if is_custom else PROSE).items():
            names[text].append(SHORT.get(name, name))
        filing = {"has an id": bool(item.id), "attachments": len(item.attachments)} if is_custom else {}
        fields = {"=".join(alike): text for text, alike in names.items()}
        return {**fields, **filing, "language": self.language(item)}
