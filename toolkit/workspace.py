"""The Python API: the verbs of the command line, returning DuckDB relations."""

import re
from pathlib import Path
from typing import Any

import duckdb

from toolkit import console, housekeeping, pipeline
from toolkit.corpus.sampling import SampleSettings
from toolkit.errors import unknown
from toolkit.files.frames import Frame
from toolkit.functions import FUNCTIONS, WORDNET_FUNCTIONS
from toolkit.ingesting import Ingesting
from toolkit.lexicon.ic_stage import active_ic
from toolkit.models.clustering import choose_max_k
from toolkit.models.identity import Layers, Model, identify
from toolkit.norms.datasets import datasets, save_list
from toolkit.resources import default_workspace
from toolkit.status import status
from toolkit.store.connection import Connection, Relation
from toolkit.store.quoting import among
from toolkit.store.store import Store
from toolkit.store.views import names_used, view_names
from toolkit.store.workers import Workers
from toolkit.supersense.verbs import Supersense
from toolkit.typicality import candidates, evaluating, explaining, ranking, reproduction, scoring
from toolkit.typicality.plans import Options, plans, proper_name, single_plan
from toolkit.typicality.registry import METHODS, method_table
from toolkit.verbs import PathName, Words, flat, listed, to_path, verb


class Workspace(Ingesting):
    """A folder of tables: `path`, else `TK_WORKSPACE`, else `./tk-workspace`.

    `workers` caps the cores used for a corpus; `ray` is the address of a cluster to use instead.
    """

    def __init__(
        self, path: PathName | None = None, *, workers: int | None = None, ray: str | None = None
    ) -> None:
        folder = to_path(path) if path else default_workspace()
        self._store = Store(folder, FUNCTIONS, Workers(workers, ray))

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def supersense(self) -> Supersense:
        """The verbs of `tk supersense`: train, tag, evaluate, reproduce, discover and export."""
        return Supersense(self._store)

    @verb
    def sql(self, query: str, params: Any = None) -> Relation:
        """Run a query over the views. `params` fill its `?` or `$name` places."""
        try:
            return self.connect(query).sql(query, params=params)
        except duckdb.CatalogException as error:
            # DuckDB can suggest only the views that have been made so far.
            if name := re.search(r"Table with name (\S+) does not exist", str(error)):
                raise unknown("table", name[1], view_names()) from None
            raise

    @verb
    def connect(self, query: str = "SHOW TABLES") -> Connection:
        """A DuckDB connection with the views and functions that a query names: by default, all."""
        names, store = names_used(query), self._store
        if names & WORDNET_FUNCTIONS.keys():
            active_ic(store)
        if names & {"ic", "items"} and not pipeline.is_settled(store.log) and store.can_write():
            pipeline.settle(store)
        if "item_counts" in names and pipeline.lacks_counts(store.log) and store.can_write():
            pipeline.count_items(store)
        return store.db.cursor(query)

    @verb
    def sample(
        self,
        *words: Words,
        words_file: PathName | None = None,
        per_word: int = 300,
        seed: int = 0,
        singular_only: bool = False,
    ) -> Relation:
        """Draw sentences for words. Later stages sample new words with the same settings."""
        settings = SampleSettings(per_word, seed, singular_only)
        found = self._words(words, words_file)
        pipeline.sample(self._store, found, settings)
        query = f"SELECT word, n_contexts FROM sampled_words WHERE {among('word', found)}"
        return self._store.db.sql(f"{query} ORDER BY word")

    @verb
    def embed(
        self,
        *words: Words,
        words_file: PathName | None = None,
        layer: Layers = None,
        model: PathName | None = None,
        device: str | None = None,
        precision: str | None = None,
    ) -> Relation:
        """Store a vector for each sampled occurrence of the words, at each of the layers."""
        encoder, layers = self._space(model, layer, precision)
        found = self._words(words, words_file)
        if not pipeline.embed(self._store, found, encoder, layers, device):
            console.say("There is nothing new to embed.")
        return self._rows_of("token_embeddings", found, encoder, layers)

    @verb
    def cluster(
        self,
        *words: Words,
        words_file: PathName | None = None,
        max_k: int = 15,
        layer: Layers = None,
        model: PathName | None = None,
        device: str | None = None,
    ) -> Relation:
        """Store each word's k-means centroids, for every k up to `max_k`."""
        store = self._store
        encoder, layers = self._space(model, layer, None)
        given = flat(words) or words_file
        found = [] if given else pipeline.embedded_words(store, encoder, layers)
        found = found or self._words(words, words_file)
        choose_max_k(store, max_k)
        pipeline.cluster(store, found, encoder, layers, device)
        return self._rows_of("centroids", found, encoder, layers)

    @verb
    def score(
        self, /, *methods: Words, dataset: Words = (), device: str | None = None, **options: Any
    ) -> Relation:
        """Score datasets with methods: by default, all of them with `default`.

        The options are `model`, `layer`, `contexts`, `vectors`, `literal`, `preset`,
        `place_unknown` and `precision`.
        """
        store, names, settings = self._store, flat(methods) or ["default"], Options(**options)
        if not (chosen := datasets(store.log, flat([dataset]))):
            plans(store, names, "en", settings)
            chosen = [
                save_list(store, "wordnet-members", candidates.paper_lists(store, device), "en")
            ]
        work = [
            (d, p) for d in chosen for p in plans(store, names, d.details["language"], settings)
        ]
        runs = [scoring.score_dataset(store, run, plan, device).run_id for run, plan in work]
        return store.db.sql(f"FROM scores WHERE {among('run_id', runs)}")

    @verb
    def evaluate(
        self,
        *methods: Words,
        dataset: Words = (),
        shared: bool = False,
        min_items: int | None = None,
        preprocess: str | None = None,
        by_category: bool = False,
        intervals: bool = False,
        paired: bool = False,
        control: str | None = None,
    ) -> Relation:
        """Compare the scores with human ratings."""
        store, names, chosen = self._store, list(map(proper_name, flat(methods))), flat([dataset])
        rated = [run.name for run in datasets(store.log, chosen) if run.details["rated"]]
        if not rated:
            console.say("There are no human ratings to compare with: see `tk ingest norms`.")
        for name, missing in [(n, evaluating.unscored(store.log, n, names)) for n in rated]:
            if missing:
                self.score(missing, dataset=name)
        evaluating.mention_outdated(store.log, chosen)
        if control:
            pipeline.count_items(store)
        view, where = evaluating.choose_view(store, by_category, intervals, paired, control)
        selection = evaluating.Selection(names, chosen, shared, min_items, preprocess)
        return evaluating.evaluate(store, view, selection, where)

    @verb
    def rank(
        self,
        /,
        category: str,
        *words: Words,
        words_file: PathName | None = None,
        method: str = "default",
        save: str | None = None,
        language: str | None = None,
        device: str | None = None,
        **options: Any,
    ) -> Relation:
        """Rank words by how typical they are of a category. The options are those of `score`."""
        store, language = self._store, language or str(self._store.log.value("language"))
        plan = single_plan(store, method, language, Options(**options))
        task = ranking.task_for(store, category, listed(words, words_file), language, device)
        if save:
            members = {category: [item.exemplar for item in task.items]}
            scoring.score_dataset(store, save_list(store, save, members, language), plan, device)
        return ranking.rank(plan, task)

    @verb
    def explain(
        self,
        /,
        category: str,
        word: str,
        *,
        method: str = "default",
        language: str | None = None,
        device: str | None = None,
        **options: Any,
    ) -> Relation:
        """Show each signal's part in a score, the senses that won, and the nearest clusters."""
        store, language = self._store, language or str(self._store.log.value("language"))
        settings = Options(**options)
        plan = single_plan(store, method, language, settings)
        task = ranking.task_for(store, category, [word], language, device)
        return explaining.explain(plan, task, settings)

    @verb
    def reproduce_typicality(
        self, /, *, all_layers: bool = False, device: str | None = None, **options: Any
    ) -> Relation:
        """Table 1 of Renner et al. (2023) beside ours. The options are those of `score`."""
        return reproduction.reproduce(self._store, Options(**options), device, all_layers)

    @verb
    def export(
        self,
        source: str | Relation | Frame,
        path: PathName,
        wide: bool = False,
        raw: bool = False,
        force: bool = False,
    ) -> Path:
        """Save a table, query, relation or data frame in the format of the path's extension."""
        from toolkit.report.export import export

        if not isinstance(source, str | Relation):
            source = self._store.db.sql("FROM frame", {"frame": source})
        export(self._store, self.sql, source, to_path(path), wide, raw, force)
        return to_path(path)

    @verb
    def report(
        self,
        path: PathName = "report.html",
        *,
        dataset: Words = (),
        figures: PathName | None = None,
        figure_format: Words = (),
        force: bool = False,
    ) -> Path:
        """Write the results as one HTML file, and the figures to the folder `figures`."""
        from toolkit.report.report import report

        self.connect("FROM items")  # Looks up the items that a new wordnet has outdated.
        folder = to_path(figures) if figures else None
        report(self._store, to_path(path), flat([dataset]), folder, flat([figure_format]), force)
        return to_path(path)

    @verb
    def status(self) -> Relation:
        """What the workspace holds, and which of it is active."""
        return status(self._store)

    def methods(self) -> Relation:
        """The methods, with what each needs."""
        return self._store.db.values(*method_table())

    @verb
    def use(self, kind: str, name: str) -> Relation:
        """Make another stored corpus, count list, wordnet, IC file, model or run the active one."""
        housekeeping.use(self._store, kind, name)
        pipeline.settle(self._store)
        return self.status()

    @verb
    def remove(self, kind: str, name: str | None = None) -> Relation:
        """Delete what is named and nothing else, saying what depends on it."""
        housekeeping.remove(self._store, kind, name)
        return self.status()

    def _words(self, words: tuple[Words, ...], file: PathName | None) -> list[str]:
        given = listed(words, file)
        if not given and (known := pipeline.known_words(self._store)):
            return known
        lists = {} if given else candidates.paper_lists(self._store)
        return pipeline.corpus_words(self._store, given or flat([lists, *lists.values()]))

    def _space(
        self, model: PathName | None, layer: Layers, precision: str | None
    ) -> tuple[Model, list[int]]:
        """The model and layers that were asked for, else the last ones, else those of `mpro`."""
        store = self._store
        language = pipeline.corpus_language(store.log)
        name = str(model or pipeline.usual_model(store.log, language))
        encoder = identify(store, name, precision)
        if layer is not None:
            return encoder, encoder.layers(layer)
        usual = encoder.like_bert(METHODS["mpro"].layer or 0)
        return encoder, pipeline.chosen_layers(store.log, encoder) or [usual]

    def _rows_of(self, view: str, words: list[str], model: Model, layers: list[int]) -> Relation:
        pipeline.remember_choice(self._store, model, layers)
        conditions = among("word", words), among("model", [model.name]), among("layer", layers)
        return self._store.db.sql(f"FROM {view} WHERE {' AND '.join(conditions)}")
