"""A tiny wordnet, corpus and dataset. The ratings are invented: they test arithmetic, not ideas."""

import random
from xml.sax.saxutils import quoteattr

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

# synset: (lemmas, hypernyms). "plum" has two parents, "crane" two senses, "fly" is also a verb.
SYNSETS = {
    "entity-n": (["entity"], []),
    "animal-n": (["animal"], ["entity-n"]),
    "bird-n": (["bird"], ["animal-n"]),
    "robin-n": (["robin"], ["bird-n"]),
    "sparrow-n": (["sparrow"], ["bird-n"]),
    "seabird-n": (["seabird"], ["bird-n"]),
    "penguin-n": (["penguin"], ["seabird-n"]),
    "goose-n": (["goose"], ["bird-n"]),
    "owl-n": (["barn owl"], ["bird-n"]),
    "crane1-n": (["crane"], ["bird-n"]),
    "bat1-n": (["bat"], ["animal-n"]),
    "fly-n": (["fly"], ["animal-n"]),
    "tool-n": (["tool"], ["entity-n"]),
    "crane2-n": (["crane"], ["tool-n"]),
    "bat2-n": (["bat"], ["tool-n"]),
    "hammer-n": (["hammer"], ["tool-n"]),
    "food-n": (["food"], ["entity-n"]),
    "plant-n": (["plant"], ["entity-n"]),
    "fruit-n": (["fruit"], ["food-n", "plant-n"]),
    "drupe-n": (["drupe"], ["plant-n"]),
    "plum-n": (["plum"], ["fruit-n", "drupe-n"]),
    "apple-n": (["apple"], ["fruit-n"]),
    "cherry-n": (["cherry"], ["fruit-n", "drupe-n"]),
    "move-v": (["move"], []),
    "fly-v": (["fly"], ["move-v"]),
}
RATINGS = {
    "bird": {"robin": 7, "sparrow": 6.5, "goose": 5, "crane": 4, "barn owl": 4, "penguin": 3}
    | {"bat": 1, "zorble": 2},
    "fruit": {"apple": 7, "plum": 6, "cherry": 5, "hammer": 1},
}
# In place of the default recipe, whose models are large.
RECIPE = [
    {"method": "cosine", "model": ENCODER, "weight": 0.5, "centre": 0.4, "scale": 0.1},
    {"method": "hyponym", "weight": 0.3, "centre": 0.5, "scale": 0.5},
    {"method": "zipf", "weight": 0.2, "centre": 4, "scale": 1},
]
_FRAMES = [
    "The {} was seen near the {} early in the morning.",
    "Nobody had expected a {} to turn up by the {}.",
    "She drew the {} carefully while sitting at the {}.",
    "After the storm, one {} lay beside the old {}.",
]
_PLACES = "river barn church market station bridge harbour school mill garden".split()  # noqa: SIM905


def write_wordnet(path, synsets=SYNSETS, lexicon="mini", language="en"):
    senses = {}
    for synset, (lemmas, _) in synsets.items():
        for lemma in lemmas:
            senses.setdefault((lemma, synset[-1]), []).append(synset)
    entries = [
        f'<LexicalEntry id="{lexicon}-e{n}">'
        f'<Lemma writtenForm={quoteattr(lemma)} partOfSpeech="{pos}"/>'
        + ('<Form writtenForm="geese"/>' if lemma == "goose" else "")
        + "".join(f'<Sense id="{lexicon}-e{n}-{s}" synset="{lexicon}-{s}"/>' for s in ids)
        + "</LexicalEntry>"
        for n, ((lemma, pos), ids) in enumerate(senses.items())
    ]
    nodes = [
        f'<Synset id="{lexicon}-{synset}" ili="" partOfSpeech="{synset[-1]}" lexfile="noun.Tops">'
        f"<Definition>what people mean when they say {lemmas[0]}</Definition>"
        + "".join(f'<SynsetRelation relType="hypernym" target="{lexicon}-{p}"/>' for p in parents)
        + "</Synset>"
        for synset, (lemmas, parents) in synsets.items()
    ]
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        f'<Lexicon id="{lexicon}" label="" language="{language}" email="" license="" version="1">\n'
        + "\n".join(entries + nodes)
        + "\n</Lexicon></LexicalResource>\n",
        encoding="utf-8",
    )
    return path


def articles(n=60, seed=0, first_id=1):
    """Rows as in the `wikimedia/wikipedia` files. "zorble" is in none of them."""
    lots = random.Random(seed)
    words = [*RATINGS, *(w for members in RATINGS.values() for w in members if w != "zorble")]
    return [
        {
            "id": str(page),
            "url": f"https://en.wikipedia.org/wiki?curid={page}",
            "title": f"Page {page}",
            "text": " ".join(
                lots.choice(_FRAMES).format(lots.choice(words), lots.choice(_PLACES))
                for _ in range(6)
            ),
        }
        for page in range(first_id, first_id + n)
    ]


def write_articles(path, rows):
    import pyarrow as pa
    import pyarrow.parquet as pq

    pq.write_table(pa.Table.from_pylist(rows), path)
    return path


def write_norms(path, ratings=RATINGS):
    rows = [f"{c},{w},{r}" for c, members in ratings.items() for w, r in members.items()]
    path.write_text("\n".join(["category,exemplar,rating", *rows]), encoding="utf-8")
    return path


def write_counts(path, counts):
    path.write_text("word,count\n" + "".join(f"{w},{n}\n" for w, n in counts.items()), "utf-8")
    return path
