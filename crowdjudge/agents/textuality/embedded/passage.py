"""A piece of text as words, counted alike in English and Chinese."""

import re
from functools import lru_cache
from itertools import filterfalse

from crowdjudge import prompts


def _forms(word: str) -> set[str]:
    if not word.isascii() or len(word) < 3:
        return {word}
    stems = word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)
    return {word, word + "s"} | {stem + ending for stem in stems for ending in ("es", "ed", "ing")}


_LISTS = {name: words.split() for name, words in prompts.data("words/writing").items()}
_EXACT = ("grammar", "blank", "pointer", "vague", "system", "typing")
WORDS = {
    name: frozenset(words if name in _EXACT else (form for word in words for form in _forms(word)))
    for name, words in _LISTS.items()
}

_CHINESE = sorted({word for words in _LISTS.values() for word in words if not word.isascii()}, reverse=True)
_LISTED = re.compile(f"({'|'.join(_CHINESE)})")
# Chinese has no spaces, and its words are mostly two characters long.
_WORD = re.compile(r"[a-z]+|[\u3400-\u9fff]{1,2}|\d+|[^\W\d_a-z\u3400-\u9fff]+")
_QUOTED = re.compile(r"""[【\[「『《“”"‘`<][^\n]{1,80}?[】\]」』》”“"’`>]|(?<![a-z])'[^'\n]{1,80}'""")


class Passage:
    def __init__(self, text: str) -> None:
        self.text = text
        lower = text.lower()
        if text.isascii():
            found = _WORD.findall(lower)
        else:
            parts = _LISTED.split(lower)
            found = parts[1::2] + _WORD.findall(" ".join(parts[::2]))
        counted = list(filterfalse(WORDS["grammar"].__contains__, found))
        self.size = len(counted)
        self.words = frozenset(counted)
        self.given = not (self.words <= WORDS["blank"] or self._points_elsewhere())

    def has(self, name: str) -> bool:
        """Whether it holds a word of the named list."""
        return not self.words.isdisjoint(WORDS[name])

    @property
    def own(self) -> frozenset[str]:
        """The words that would not fit just any test."""
        return self.words - WORDS["filler"]

    @property
    def quotes(self) -> bool:
        return bool(_QUOTED.search(self.text))

    @property
    def figures(self) -> bool:
        return any(map(str.isdigit, self.words))

    @property
    def unquoted(self) -> str:
        """Without the labels and values, which are the app's words and not the tester's."""
        return _QUOTED.sub(" ", self.text)

    def beyond(self, text: str) -> list[str]:
        """Its own words that `text` lacks."""
        text = text.lower()
        return [word for word in self.own if word not in text]

    def _points_elsewhere(self) -> bool:
        return self.size <= 5 and self.has("pointer") and self.has("elsewhere") and not self.figures


# Forms repeat their environment, precondition and first steps from row to row.
read = lru_cache(maxsize=1024)(Passage)
