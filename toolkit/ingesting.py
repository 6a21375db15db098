"""The `ingest` verbs of `Workspace`. Each returns its row of `runs`."""

from contextlib import ExitStack

from toolkit import pipeline
from toolkit.corpus import counts, ingest
from toolkit.errors import ToolkitError
from toolkit.files.frames import Frame, as_file
from toolkit.lexicon.fetching import default_id
from toolkit.lexicon.glosses import gloss_source
from toolkit.lexicon.ic_stage import ingest_ic
from toolkit.lexicon.ingest import active_wordnet, ingest_wordnet
from toolkit.norms.datasets import ingest_norms
from toolkit.store.connection import Relation
from toolkit.store.runs import Run
from toolkit.store.store import Store
from toolkit.verbs import PathName, Paths, Words, flat, run_row, to_path, verb


class Ingesting:
    _store: Store

    @verb
    def ingest_wikipedia(
        self,
        *paths: Paths,
        wiki: str | None = None,
        date: str | None = None,
        source: str = "dumps",
        mirror: str | None = None,
        max_articles: int | None = None,
        name: str | None = None,
        language: str | None = None,
    ) -> Relation:
        """Add Wikipedia articles to a corpus: from files and folders, or else by downloading."""
        from toolkit.corpus.wikipedia import CREDIT, ingest_dump

        store, files = self._store, list(map(to_path, flat(paths)))
        request = ingest.Request(name, language, True, None, max_articles)
        if bool(files) == bool(wiki) or (files and (date or mirror)):
            raise ToolkitError(
                "Give either the paths of dump files, or a wiki to download: --wiki simplewiki is "
                "small, and --wiki enwiki is about 25 GB (try --max-articles 50000 first)."
            )
        if wiki:
            run = ingest_dump(store, wiki, request, source=source, date=date, mirror=mirror)
        else:
            sources = ingest.file_sources(files, request)
            run = ingest.ingest(store, sources, request, "wikipedia", **CREDIT)
        return self._ingested(run)

    @verb
    def ingest_text(
        self,
        *paths: Paths,
        wordnet_glosses: bool = False,
        text_column: str | int | None = None,
        max_articles: int | None = None,
        name: str | None = None,
        language: str | None = None,
    ) -> Relation:
        """Add your own text files, folders or tables to a corpus, or the wordnet's glosses."""
        store, files = self._store, list(map(to_path, flat(paths)))
        if not files and not wordnet_glosses:
            raise ToolkitError("Give the paths of your texts, or --wordnet-glosses.")
        request = ingest.Request(name, language, False, _column(text_column), max_articles)
        sources = ingest.file_sources(files, request) if files else []
        if wordnet_glosses:
            sources.append(gloss_source(store, active_wordnet(store)))
        default_name = "text" if files else "wordnet-glosses"
        return self._ingested(ingest.ingest(store, sources, request, default_name))

    @verb
    def ingest_counts(
        self,
        path: PathName,
        *,
        name: str | None = None,
        language: str | None = None,
        word_column: str | int | None = None,
        count_column: str | int | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> Relation:
        """Store a word-frequency list, which then outranks the corpus's own counts."""
        run = counts.ingest_counts(
            *(self._store, to_path(path), name, language),
            word_column=_column(word_column),
            count_column=_column(count_column),
            sheet=_column(sheet),
            encoding=encoding,
        )
        return self._ingested(run)

    @verb
    def ingest_wordnet(self, source: PathName | None = None) -> Relation:
        """Store a wordnet from a `wn` id, a WN-LMF file or a WNDB folder; else WordNet 3.0."""
        given = source or default_id()
        return self._ingested(
            ingest_wordnet(self._store, given if isinstance(given, str) else to_path(given))
        )

    @verb
    def ingest_ic(self, path: PathName) -> Relation:
        """Take information content from one of Pedersen's files instead of from the counts."""
        return self._ingested(ingest_ic(self._store, to_path(path)))

    @verb
    def ingest_norms(
        self,
        *sources: Paths | Frame,
        name: str | None = None,
        lower_is_typical: bool | None = None,
        language: str | None = None,
        pairs: bool = False,
        category: str | None = None,
        category_column: str | int | None = None,
        exemplar_column: str | int | None = None,
        rating_column: str | int | None = None,
        layout: str | None = None,
        sheet: Words = (),
        encoding: str | None = None,
    ) -> Relation:
        """Store human ratings or a list of stimuli: files, data frames or a catalogue name."""
        with ExitStack() as stack:
            given = [
                stack.enter_context(as_file(s)) if isinstance(s, Frame) else s for s in sources
            ]
            run = ingest_norms(
                *(self._store, flat(given), name, language, pairs),
                lower_is_typical=lower_is_typical,
                category=category,
                category_column=_column(category_column),
                exemplar_column=_column(exemplar_column),
                rating_column=_column(rating_column),
                layout=layout,
                sheets=flat([sheet or ()]),
                encoding=encoding,
            )
        return self._ingested(run)

    def _ingested(self, run: Run | None) -> Relation:
        if run is None:
            return self._store.db.sql("FROM runs LIMIT 0")
        pipeline.settle(self._store)
        if run.stage == "corpus":
            ingest.raise_if_cut_off(run)
        return run_row(self._store, run)


def _column(given: str | int | None) -> str | None:
    return None if given is None else str(given)
