"""`Workspace.supersense`: the verbs of `tk supersense`."""

from typing import Any

from toolkit import console
from toolkit.store.connection import Relation
from toolkit.store.quoting import among
from toolkit.store.store import Store
from toolkit.supersense import paper
from toolkit.supersense.settings import CLASSIFIERS, EMBEDDINGS, check_options
from toolkit.verbs import PathName, Words, flat, listed, run_row, to_path, verb


class Supersense:
    def __init__(self, store: Store) -> None:
        self._store = store

    @verb
    def train(
        self, /, *, classifier: str = EMBEDDINGS, device: str | None = None, **options: Any
    ) -> Relation:
        """Train a classifier on the active wordnet and corpus. Returns its row of `runs`.

        The options are the fields of `EmbeddingSettings` or `PerceptronSettings`.
        """
        from toolkit.supersense import taggers

        check_options(classifier, options)
        return run_row(self._store, taggers.train(self._store, classifier, device, options))

    @verb
    def tag(
        self,
        *words: Words,
        words_file: PathName | None = None,
        sentence: str | None = None,
        definition: str | None = None,
        classifier: str = EMBEDDINGS,
        device: str | None = None,
    ) -> Relation:
        """Give nouns a supersense, a confidence and likely hypernyms."""
        from toolkit.supersense import tagging

        nouns = listed(words, words_file)
        return tagging.tag(self._store, nouns, sentence, definition, classifier, device)

    @verb
    def evaluate(
        self,
        /,
        old: PathName,
        new: PathName,
        *,
        classifier: Words = (),
        device: str | None = None,
        **options: Any,
    ) -> Relation:
        """Train on the wordnet `old`, and test on the nouns that `new` adds and on held-out ones.

        The options are those of `train`, and `trials`, `held_out` and `contexts`.
        """
        return self._accuracy([self._experiment(str(old), str(new), classifier, device, options)])

    @verb
    def reproduce(
        self,
        /,
        *,
        classifier: Words = (),
        paper_only: bool = False,
        device: str | None = None,
        **options: Any,
    ) -> Relation:
        """The experiments of Ciaramita and Johnson (2003), and the same on WordNet 3.0 → 2024."""
        from toolkit.supersense.editions import release

        names = []
        for pair in paper.releases()[: 1 if paper_only else None]:
            old, new = (release(self._store, aliases) for aliases in pair)
            names.append(self._experiment(old, new, classifier, device, options))
        console.say(
            f"Published type accuracy on the nouns new in 1.7.1: {paper.published_accuracies()}. "
            "Your corpus stands in for the paper's (BLLIP), so the test nouns differ."
        )
        return self._accuracy(names)

    @verb
    def discover(
        self,
        *,
        limit: int = 100,
        min_count: int = 5,
        names: bool = False,
        device: str | None = None,
    ) -> Relation:
        """List the corpus's nouns that the wordnet lacks, commonest first; or else its names."""
        from toolkit.supersense.discovery import discover

        return discover(self._store, limit, min_count, names, device)

    @verb
    def export(
        self, /, edited: PathName, path: PathName, *, force: bool = False, **about: str | None
    ) -> Relation:
        """Write the accepted rows of a list from `discover` as a WN-LMF extension.

        `about` may give its `id`, `version`, `label`, `email` and `license`.
        """
        from toolkit.supersense.extension import export

        return export(self._store, to_path(edited), to_path(path), force, about)

    def _experiment(
        self, old: str, new: str, classifier: Words, device: str | None, options: dict[str, Any]
    ) -> str:
        from toolkit.supersense.experiments import evaluate

        return evaluate(self._store, old, new, flat([classifier]) or CLASSIFIERS, device, options)

    def _accuracy(self, names: list[str]) -> Relation:
        return self._store.db.sql(f"FROM supersense_accuracy WHERE {among('experiment', names)}")
