"""The inputs of the benchmarks, each prepared once."""

import bz2
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from toolkit import Workspace


def base(setting):
    """A workspace with the corpus, WordNet and Rosch's norms."""
    workspace = Workspace(setting.scratch / "base")
    workspace.ingest_wikipedia(setting.data / "wikipedia-text")
    workspace.ingest_wordnet()
    workspace.ingest_norms(setting.data / "norms" / "rosch1975_ratings.csv")
    return workspace


def nouns(workspace, n, least=300):
    """Seeded common nouns that the corpus has often, but not among its very commonest words."""
    query = """SELECT DISTINCT word FROM senses JOIN word_counts ON word = lemma
        WHERE pos = 'n' AND count BETWEEN ? AND 20000 AND length(word) > 2
        ORDER BY md5(word) LIMIT ?"""
    return [word for (word,) in workspace.sql(query, [least, n]).fetchall()]


def dump(setting, megabytes):
    """A multistream dump of real English pages, repeated under new ids.

    Each copy has one word in fifty respelt, so that the vocabulary grows as a real dump's does.
    """
    path = setting.scratch / f"enwiki-{megabytes}.xml.bz2"
    if path.exists():
        return path
    sources = sorted((setting.data / "wikipedia-dumps").glob("enwiki-*.bz2"))
    texts = [bz2.decompress(source.read_bytes()).decode() for source in sources]
    pages = [page for text in texts for page in re.findall(r"(?s)  <page>.*?</page>\n", text)]
    lots, ids = random.Random(0), count(1)
    pieces = [re.split(r"(?<= [a-z]{6})(?= [a-z])", page) for page in pages]

    def streams():
        yield texts[0][: texts[0].index("  <page>")]
        for _ in range(-(-megabytes * 10**6 // sum(len(page.encode()) for page in pages))):
            copies = [
                "".join(piece + f"{lots.getrandbits(20):x}" * (lots.random() < 0.4) for piece in p)
                for p in (page[:-1] for page in pieces)
            ]
            copies = [
                re.sub(r"<id>\d+", f"<id>{next(ids)}", copy + page[-1], count=1)
                for copy, page in zip(copies, pieces, strict=True)
            ]
            yield from (
                "".join(copies[start : start + 100]) for start in range(0, len(copies), 100)
            )
        yield "</mediawiki>\n"

    with ThreadPoolExecutor() as pool:
        path.write_bytes(b"".join(pool.map(lambda text: bz2.compress(text.encode()), streams())))
    return path
