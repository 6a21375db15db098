"""Wikimedia's names for its wikis, so that a page has one id in every format."""

import re
from typing import NamedTuple

_URL = re.compile(
    r"(?:https?:)?//([a-z-]+)\.(?:m\.)?"
    r"(wikipedia|wiktionary|wiki(?:books|news|quote|source|versity|voyage))\.org\b"
)


class Wiki(NamedTuple):
    name: str  # the database name: "enwiki", "zh_yuewiki"
    language: str | None


def wiki_at(url: str) -> Wiki | None:
    if not (match := _URL.match(url)):
        return None
    code, project = match.groups()
    name = code.replace("-", "_") + ("wiki" if project == "wikipedia" else project)
    return Wiki(name, "en" if code == "simple" else code)
