"""Every method, by name. A new one is a SQL file or a short function, and a line here."""

from functools import partial

from toolkit.models.identity import DEFAULT_MODEL
from toolkit.typicality import contextual, lexical, prompted, static, substitution
from toolkit.typicality.task import USUAL, Method

_SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_INFERENCE = "facebook/bart-large-mnli"
_CHAT = "HuggingFaceTB/SmolLM2-360M-Instruct"

_masked = partial(Method, model=USUAL, kinds=("masked",))
_embedded = partial(Method, model=USUAL, needs="corpus")
_chat = partial(Method, model=_CHAT, kinds=("causal",), english_only=True)


def _wordnet(name: str, summary: str, measure: str, aggregate: str = "max") -> Method:
    score = partial(lexical.similarity, measure=measure, aggregate=aggregate)
    return Method(name, summary, score, needs="wordnet")


def _inference(name: str, summary: str) -> Method:
    score = partial(prompted.entailment, prompt=name)
    return Method(name, summary, score, model=_INFERENCE, english_only=True)


_ALL = [
    Method("frequency", "The exemplar's count", lexical.frequency, needs="counts"),
    Method("ppmi-svd", "Cosine of count-based vectors", static.ppmi_svd, needs="corpus"),
    Method("word2vec", "Cosine of skip-gram vectors", static.word2vec, needs="corpus or --vectors"),
    _embedded(
        "sentemb",
        "How little a sentence changes when the exemplar replaces the category",
        substitution.sentemb,
        layer=11,
        every_layer=True,
        contexts=60,
    ),
    _masked(
        "mlm",
        "Probability of the exemplar in the category's sentences",
        substitution.mlm,
        needs="corpus",
        contexts=100,
    ),
    _masked(
        "mlm-taxo", 'Probability of X in "An X is a Y."', prompted.mlm_taxo, has_statement=True
    ),
    _masked(
        "misra",
        'Probability of Y in "An X is a Y."',
        prompted.misra,
        kinds=("masked", "causal"),
        has_statement=True,
    ),
    _embedded("avg", "Cosine of mean contextual vectors", contextual.avg, layer=1),
    _embedded("mpro", "Highest cosine between sense clusters", contextual.mpro, layer=10),
    _wordnet("wnsp", "Shortest path, best pair of senses", "path_similarity"),
    _wordnet("wnsp-nowsd", "Shortest path, mean over senses", "path_similarity", "avg"),
    _wordnet("wnic", "Lin similarity, best pair of senses", "lin"),
    _wordnet("wnic-nowsd", "Lin similarity, mean over senses", "lin", "avg"),
    _wordnet("wu-palmer", "Wu-Palmer similarity, best pair of senses", "wu_palmer"),
    _wordnet("leacock-chodorow", "Leacock-Chodorow similarity, best pair", "leacock_chodorow"),
    _wordnet("resnik", "Resnik similarity, best pair of senses", "resnik"),
    _wordnet("jiang-conrath", "Jiang-Conrath similarity, best pair of senses", "jiang_conrath"),
    Method("hyponym", "Whether the exemplar lies under the category", lexical.hyponym, "wordnet"),
    Method("zipf", "The exemplar's log frequency in wordfreq", lexical.zipf),
    Method("cosine", "Cosine under a sentence encoder", prompted.cosine, model=_SENTENCE_ENCODER),
    _inference("entailment", 'Whether "This is an X." entails "This is a Y."'),
    _inference("entailment-reverse", 'Whether "This is a Y." entails "This is an X."'),
    _inference("entailment-bare", "Whether X alone entails Y alone"),
    _chat("naming", 'Probability of X as the answer to "Name a typical Y."', prompted.naming),
    _chat("listing", "How much likelier X is among examples of Y than of things", prompted.listing),
]
METHODS = {method.name: method for method in _ALL}

RECIPES = {
    "default": "The best fixed recipe that needs no corpus",
    "default-light": "The same with under 500 MB of models",
}


def method_table() -> tuple[tuple[str, ...], list[tuple[str | None, ...]]]:
    """The columns and rows of `tk methods`."""
    models = {USUAL: DEFAULT_MODEL}
    rows: list[tuple[str | None, ...]] = [(n, text, None, None) for n, text in RECIPES.items()]
    rows += [(m.name, m.summary, m.needs or None, models.get(m.model or "", m.model)) for m in _ALL]
    rows.append(("a+b", "Any methods, as the sum of their z-scores in each list", None, None))
    return ("method", "summary", "needs", "model"), rows
