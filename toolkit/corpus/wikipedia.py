"""Ingesting a dump that has to be downloaded first."""

from contextlib import closing
from dataclasses import replace
from typing import Any

from toolkit.corpus.dumps import fetch_dump, find_dump
from toolkit.corpus.ingest import Request, file_sources, ingest
from toolkit.store.runs import Run
from toolkit.store.store import Store

CREDIT = {"citation": "Wikipedia, by its contributors.", "licence": "CC BY-SA"}


def ingest_dump(store: Store, wiki: str, request: Request, **where: Any) -> Run | None:
    store.lock()
    dump = find_dump(wiki, **where)
    origin = CREDIT | {"wiki": dump.wiki, "date": dump.date, "source": dump.source}
    if request.max_articles is None:
        return ingest(store, file_sources(list(fetch_dump(dump)), request), request, wiki, **origin)
    # Under a cap, each file is fetched only if those before it did not have enough.
    n_wanted = request.max_articles
    with closing(fetch_dump(dump, lazily=True)) as paths:
        for path in paths:
            capped = replace(request, max_articles=n_wanted)
            run = ingest(store, file_sources([path], capped), capped, wiki, **origin)
            n_wanted -= run.details["articles_read"] if run else 0
            if n_wanted <= 0:
                break
    return run
