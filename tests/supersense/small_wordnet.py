"""Two editions of a wordnet with three supersenses, and a corpus with frames for each."""

import random

from wn import lmf

MEMBERS = {
    "animal": "dog cat horse sheep goat rabbit fox wolf deer otter badger ferret lion tiger zebra "
    "camel mouse goose sparrow heron crane",
    "food": "bread cheese soup stew pie cake pudding biscuit sausage omelette salad pancake "
    "porridge pizza curry muffin dumpling noodle waffle",
    "artifact": "hammer chisel wrench spade shovel drill rake ladder bucket axe crowbar mallet "
    "trowel clamp lathe hoe anvil crane",
}
TOPS = {"animal": "animal", "food": "food", "artifact": "tool"}
_DEFINITIONS = {
    "animal": "a wild or tame animal that lives in fields",
    "food": "a food that is cooked and eaten at meals",
    "artifact": "a metal tool for building work",
}
# (lemmas, supersense, hypernym)
OLD = [([top], label, None) for label, top in TOPS.items()]
OLD += [([word], label, TOPS[label]) for label, words in MEMBERS.items() for word in words.split()]
OLD += [
    (["guard dog", "watchdog"], "animal", "dog"),
    (["sheep dog"], "animal", "dog"),
    (["apple pie"], "food", "pie"),
    (["claw hammer"], "artifact", "hammer"),
    (["tong", "gripper"], "artifact", "tool"),
    (["fish cake"], "food", "cake"),
]
# The last four are old nouns in another number or spacing.
ADDED = [
    (["llama"], "animal", "animal"),
    (["hamster"], "animal", "animal"),
    (["police dog"], "animal", "dog"),
    (["risotto"], "food", "food"),
    (["lasagna"], "food", "food"),
    (["Sachertorte"], "food", "cake"),
    (["screwdriver"], "artifact", "tool"),
    (["kudu"], "animal", "animal"),  # not in the corpus
    (["bat"], "animal", "animal"),
    (["bat"], "artifact", "tool"),
    (["tongs"], "artifact", "tool"),
    (["fishcake"], "food", "cake"),
    (["mice"], "animal", "animal"),
    (["Noodles"], "food", "food"),
]
_FRAMES = {
    "animal": ["The {} was grazing in the meadow.", "A farmer fed the {} in its pen today."],
    "food": ["The {} was served hot for dinner.", "A cook tasted the {} with a spoon today."],
    "artifact": ["The {} was lying on the workbench.", "A builder fixed it with the {} today."],
}
UNKNOWN = {
    "donkey": ["The donkey was grazing in the meadow.", "The donkey is an animal of the Andes."],
    "plural of a new noun": ["The donkeys were grazing in the meadow."],
    "goulash": ["The goulash was served hot for dinner."],
    "plural": ["The geese were chased by the foxes in the yard."],
    "misspelling": ["The sausgae was served hot for dinner."],
    "variant": ["The sheepdog was lying in the yard."],
    "markup": ["It had the colspan=2 set in the table."],
    "name": ["They drove on to Zanzibar in the evening."],
    "adjective": ["The bluish paint was peeling off."],
}


def write(path, version, synsets):
    ids = [f"small-{lemmas[0].replace(' ', '_')}-{label}-n" for lemmas, label, _ in synsets]
    first = {lemmas[0]: key for (lemmas, _, _), key in zip(synsets, ids, strict=True)}
    senses = {}
    for (lemmas, _, _), key in zip(synsets, ids, strict=True):
        for lemma in lemmas:
            senses.setdefault(lemma, []).append(key)
    irregular = {"mouse": "mice", "goose": "geese"}
    entries = [
        {
            "id": f"small-e{n}",
            "lemma": {"writtenForm": lemma, "partOfSpeech": "n"},
            "forms": [{"writtenForm": irregular[lemma]}] if lemma in irregular else [],
            "senses": [{"id": f"{key}-{n}", "synset": key} for key in keys],
        }
        for n, (lemma, keys) in enumerate(senses.items())
    ]
    nodes = [
        {
            **{"id": key, "ili": "", "partOfSpeech": "n", "lexfile": f"noun.{label}"},
            "definitions": [{"text": _DEFINITIONS[label]}],
            "examples": [{"text": f"she pointed at the {lemmas[0]}"}] * (len(lemmas[0]) < 6),
            "relations": [{"relType": "hypernym", "target": first[parent]}] if parent else [],
        }
        for (lemmas, label, parent), key in zip(synsets, ids, strict=True)
    ]
    about = {"id": "small", "label": "", "language": "en", "email": "", "license": ""}
    lexicon = about | {"version": version, "entries": entries, "synsets": nodes}
    lmf.dump({"lmf_version": "1.1", "lexicons": [lexicon]}, path)
    return path


def articles():
    nouns = [(lemmas[0], label) for lemmas, label, _ in OLD + ADDED if lemmas[0] != "kudu"]
    sentences = [frame.format(noun) for noun, label in nouns for frame in _FRAMES[label]]
    sentences += [sentence for group in UNKNOWN.values() for sentence in group] * 5
    sentences += ["The sausage was served hot for dinner."] * 300
    random.Random(0).shuffle(sentences)
    return [
        {"id": str(n), "url": "", "title": f"Page {n}", "text": " ".join(sentences[n::20])}
        for n in range(20)
    ]
