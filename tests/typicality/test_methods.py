"""Each method against its formula, worked out here from the stored tables or with transformers."""

import csv
import math

import miniature
import numpy as np
import pytest
import torch
import transformers
from running import one, rows, tk
from scipy.stats import zscore
from shared_data import shared

from toolkit import ToolkitError, resources
from toolkit.norms.lookups import look_up
from toolkit.typicality.task import Task
from toolkit.typicality.templates import statements

MASKED = "distilbert/distilbert-base-uncased"


def scores(workspace, method, layer=None, category="bird"):
    query = """SELECT exemplar, score FROM scores
        WHERE method = ? AND layer IS NOT DISTINCT FROM ? AND category = ?"""
    return dict(workspace.sql(query, [method, layer, category]).fetchall())


def ranked(workspace, *words, **options):
    return {row[1]: row[2] for row in workspace.rank("bird", words, **options).fetchall()}


def vectors(workspace, view, word, where="true"):
    query = f"SELECT vector FROM {view} WHERE word = ? AND layer = 5 AND {where}"
    return np.array([vector for (vector,) in workspace.sql(query, [word]).fetchall()])


def cosines(a, b):
    return (a / np.linalg.norm(a, axis=1)[:, None]) @ (b / np.linalg.norm(b, axis=1)[:, None]).T


@torch.inference_mode()
def test_a_stored_vector_is_that_of_its_own_sentence_and_span(scored_once):
    tokenizer = transformers.AutoTokenizer.from_pretrained(miniature.ENCODER)
    model = transformers.AutoModel.from_pretrained(miniature.ENCODER)
    query = """SELECT text, char_start, char_end, layer, vector FROM token_embeddings
        JOIN occurrences USING (word, sentence_id) WHERE draw <= 2"""
    for text, start, end, layer, vector in scored_once.sql(query).fetchall():
        encoded = tokenizer(text, return_tensors="pt")
        span = slice(encoded.char_to_token(start), encoded.char_to_token(end - 1) + 1)
        states = model(**encoded, output_hidden_states=True).hidden_states[layer][0]
        assert vector == pytest.approx(states[span].mean(0).tolist(), abs=1e-4)


def test_avg_and_mpro_follow_their_formulas(scored_once):
    avg, mpro = scores(scored_once, "avg", 5), scores(scored_once, "mpro", 5)
    for word in ("robin", "barn owl"):
        means = (vectors(scored_once, "token_embeddings", w).mean(0)[None] for w in (word, "bird"))
        assert avg[word] == pytest.approx(cosines(*means).item(), abs=1e-6)
        prototypes = [vectors(scored_once, "centroids", w) for w in (word, "bird")]
        assert len(prototypes[0]) == 1 + 2 + 3 + 4
        assert mpro[word] == pytest.approx(cosines(*prototypes).max(), abs=1e-6)
        assert one(scored_once, "SELECT maxsim(?, 'bird', 5)", word) == pytest.approx(mpro[word])
        of_k = (vectors(scored_once, "centroids", w, "k = 3") for w in (word, "bird"))
        by_k = one(scored_once, "SELECT maxsim_by_k(?, 'bird', 5, NULL)", word)
        assert (by_k[0], by_k[2]) == pytest.approx((avg[word], cosines(*of_k).max()), abs=1e-6)


def test_maxsim_needs_the_model_when_two_have_the_layer(scored):
    scored.cluster("robin", "bird", model=MASKED, layer=5, max_k=4)
    assert "Say which" in tk(scored, "sql", "SELECT maxsim('robin', 'bird', 5)", ok=False).stderr
    query = "SELECT maxsim('robin', 'bird', 5, ?)"
    assert one(scored, query, miniature.ENCODER) == scores(scored, "mpro", 5)["robin"]
    assert one(scored, query, MASKED) != scores(scored, "mpro", 5)["robin"]
    assert one(scored, "SELECT maxsim('plum', 'bird', 5, ?)", MASKED) is None


def test_wnic_takes_the_best_pair_of_senses_and_nowsd_their_mean(scored_once):
    lins = [one(scored_once, f"SELECT lin('crane.n.0{n}', 'bird.n.01')") for n in (1, 2)]
    assert scores(scored_once, "wnic")["crane"] == pytest.approx(max(lins))
    assert scores(scored_once, "wnic-nowsd")["crane"] == pytest.approx(np.mean(lins))


def test_an_ensemble_sums_z_scores_within_a_category(scored_once):
    members = [scores(scored_once, "mpro", 5), scores(scored_once, "wnic")]
    words = [word for word in members[0] if word != "zorble"]
    expected = sum(zscore([member[word] for word in words]) for member in members)
    combined = scores(scored_once, "mpro+wnic", 5)
    assert [combined[word] for word in words] == pytest.approx(expected)


def test_an_ensemble_stays_on_its_scale_when_a_member_has_no_score(ws):
    by_word = {row["exemplar"]: row for row in ws.score("frequency+wnic").to_dicts()}
    counts = scores_of = ranked(ws, *miniature.RATINGS["bird"], method="frequency")
    z = dict(zip(counts, zscore(list(scores_of.values())), strict=True))
    assert by_word["zorble"]["score"] == pytest.approx(2 * z["zorble"])
    assert by_word["zorble"]["note"] == "without wnic"


def test_every_item_has_a_score_or_a_reason(scored_once):
    query = """SELECT count(*), count(*) FILTER ((score IS NULL) = (reason IS NULL) OR isnan(score))
        FROM scores GROUP BY run_id"""
    assert set(scored_once.sql(query).fetchall()) == {(12, 0)}
    query = "SELECT reason, n_contexts FROM scores WHERE exemplar = 'zorble' AND method = 'avg'"
    assert set(scored_once.sql(query).fetchall()) == {
        ("the exemplar has no sentence in the corpus", 0)
    }


def test_a_corpus_counts_any_phrase_and_a_list_only_its_own(ws):
    text = " ".join(row["text"] for row in miniature.articles())
    words = ("old mill", "barn owl", "zorble")
    assert ranked(ws, *words, method="frequency") == {word: text.count(word) for word in words}
    ws.use("counts", "wordfreq")
    assert set(ranked(ws, *words, method="frequency").values()) == {None}


@torch.inference_mode()
def test_mlm_and_sentemb_follow_equations_1_and_2(ws):
    options = {"model": MASKED, "contexts": 3}
    mlm = ranked(ws, "robin", "barn owl", method="mlm", **options)
    sentemb = ranked(ws, "robin", "barn owl", method="sentemb", layer=4, **options)
    texts = [text for (text,) in ws.sql("SELECT text FROM category_contexts").fetchall()]
    tokenizer = transformers.AutoTokenizer.from_pretrained(MASKED)
    model = transformers.AutoModelForMaskedLM.from_pretrained(MASKED, output_hidden_states=True)

    def run(text, word):
        encoded = tokenizer(text.replace("bird", word), return_tensors="pt")
        output = model(**encoded)
        return output.logits[encoded.input_ids == tokenizer.mask_token_id], output.hidden_states[4][
            :, 0
        ]

    assert len(texts) == 3
    for word in mlm:
        ids = tokenizer(word, add_special_tokens=False).input_ids
        logits = [run(text, "[MASK]" * len(ids))[0] for text in texts]
        chances = [row.softmax(-1)[range(len(ids)), ids].prod() for row in logits]
        assert mlm[word] == pytest.approx(math.log(np.mean(chances)), abs=1e-3)
        similar = [torch.cosine_similarity(run(t, "bird")[1], run(t, word)[1]) for t in texts]
        assert sentemb[word] == pytest.approx(np.mean(similar), abs=1e-5)
    n_runs = one(ws, "SELECT count(*) FROM runs")
    assert ranked(ws, "robin", method="sentemb", layer=2, **options)["robin"] != sentemb["robin"]
    assert one(ws, "SELECT count(*) FROM runs") == n_runs  # Every layer came from the one pass.


def test_mlm_taxo_masks_the_exemplar(ws):
    fill = transformers.pipeline("fill-mask", MASKED, device="cpu")
    expected = fill("A [MASK] is a bird.", targets="robin")[0]["score"]
    score = ranked(ws, "robin", method="mlm-taxo", model=MASKED)["robin"]
    assert score == pytest.approx(math.log(expected), abs=1e-3)
    expected = fill("A [MASK] is a furniture.", targets="chair")[0]["score"]
    (row,) = ws.rank("furniture", "chair", method="mlm-taxo", model=MASKED, literal=True).fetchall()
    assert row[2] == pytest.approx(math.log(expected), abs=1e-3)


def test_misra_agrees_with_the_authors_own_scores(ws):
    path = shared("reference/misra-2021-bert-base-uncased.csv")
    ws.ingest_norms(path, name="theirs", rating_column="rank", lower_is_typical=True)
    ours = {(row[1], row[2]): row[6] for row in ws.score("misra", dataset="theirs").fetchall()}
    with path.open() as file:
        pairs = [(ours[r["category"], r["item"]], float(r["score"])) for r in csv.DictReader(file)]
    np.testing.assert_allclose(*zip(*pairs, strict=True), atol=0.001)


@pytest.mark.parametrize(
    "sentence",
    [
        "owl|bird|An owl is a bird.",
        "unicycle|vehicle|A unicycle is a vehicle.",
        "hourglass|instrument|An hourglass is an instrument.",
        "chairs|furniture|A chair is furniture.",
        "pliers|tool|Pliers are tools.",
        "pants|clothing|Pants are clothing.",
        "billiards|sport|Billiards is a sport.",
        "football|sport|Football is a sport.",
        "football|toy|A football is a toy.",
        "broccoli|vegetables|Broccoli is a vegetable.",
        "France|country|France is a country.",
    ],
)
def test_statements_are_grammatical(wordnet_once, sentence):
    exemplar, category, expected = sentence.split("|")
    store = wordnet_once._store
    items = look_up(store, [{"category": category, "exemplar": exemplar}], "en")
    assert statements(Task(store, items, "en"))[0].text == expected


@pytest.fixture
def small_recipe(monkeypatch):
    monkeypatch.setitem(resources.data("recipes")["recipes"], "1", miniature.RECIPE)


@torch.inference_mode()
def test_a_recipe_scores_every_pair_by_itself(ws, small_recipe):
    import wordfreq

    tokenizer = transformers.AutoTokenizer.from_pretrained(miniature.ENCODER)
    model = transformers.AutoModel.from_pretrained(miniature.ENCODER)

    def cosine(word):
        a, b = (model(**tokenizer(w, return_tensors="pt"))[0].mean(1) for w in (word, "bird"))
        return (torch.cosine_similarity(a, b).item() - 0.4) / 0.1

    zipf = wordfreq.zipf_frequency("robin", "en")
    found = ranked(ws, "Robins", "zorble", "baby penguin")
    assert found["Robins"] == pytest.approx(
        0.5 * cosine("robin") + 0.3 + 0.2 * (zipf - 4), abs=1e-3
    )
    assert found["zorble"] == pytest.approx(cosine("zorble"), abs=1e-3)
    assert found["baby penguin"] == pytest.approx(
        (0.5 * cosine("baby penguin") + 0.3) / 0.8, abs=1e-3
    )
    ws.score()
    assert scores(ws, "default")["robin"] == found["Robins"]
    assert one(ws, "SELECT model FROM evaluation") == "recipe 1"


def test_explain_shows_the_parts_the_senses_and_the_clusters(scored, small_recipe):
    table = rows(scored, "explain", "bird", "penguin")
    parts = [row["value"] for row in table if row["part"] == "signal"]
    assert sum(parts) == pytest.approx(table[0]["value"]) == ranked(scored, "penguin")["penguin"]
    details = {row["name"]: row["detail"] for row in table}
    assert details["path (Lin)"] == "penguin.n.01 → seabird.n.01 → bird.n.01"
    clusters = [row for row in table if row["part"] == "clusters"]
    assert clusters[0]["value"] == pytest.approx(scores(scored, "mpro", 5)["penguin"], abs=1e-5)
    assert "penguin" in clusters[0]["detail"] and "bird" in clusters[-1]["detail"]
    path = {row["name"]: row["detail"] for row in rows(scored, "explain", "bird", "bat")}[
        "path (Lin)"
    ]
    assert path == "bat.n.01 → animal.n.01 ← bird.n.01"


def test_saved_lists_add_up_and_never_replace_ratings(ws):
    ws.rank("bird", "robin", "bat", method="wnsp", save="mine")
    ws.rank("fruit", "plum", "hammer", method="wnsp", save="mine")
    query = "SELECT exemplar, rank, human_rank FROM rankings"
    assert ws.sql(query).fetchall() == [
        *(("robin", 1, None), ("bat", 2, None), ("plum", 1, None), ("hammer", 2, None))
    ]
    with pytest.raises(ToolkitError, match="would be replaced"):
        ws.rank("bird", "robin", method="wnsp", save="toy")


def test_members_are_proposed_from_the_wordnet(wordnet):
    words = {row[1] for row in wordnet.rank("bird", method="wnic").fetchall()}
    assert {"robin", "sparrow", "eagle", "penguin"} <= words and len(words) == 30
    assert not {"bird", "tom", "brent"} & words


@pytest.mark.large
def test_the_default_ranks_birds_in_an_empty_workspace(tmp_path):
    order = [
        row["exemplar"] for row in rows(tmp_path, "rank", "bird", "bat", "robin", "penguin", "cup")
    ]
    assert order == ["robin", "penguin", "bat", "cup"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["wnicc"], 'Did you mean "wnic"'),
        (["wnic", "mlm", "--model", miniature.ENCODER], "needs a masked language model"),
        (["wnic", "--layer", "3"], "takes --layer"),
        (["wnic", "--dataset", "toys"], 'Did you mean "toy"'),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_work(ws, arguments, message):
    assert message in tk(ws, "score", *arguments, ok=False).stderr
    assert one(ws, "SELECT count(*) FROM scores") == 0


def test_a_recipe_does_not_judge_capitals_by_the_list(ws, small_recipe):
    ws.rank("bird", "Zorble", "robin", "goose")
    n_runs = one(ws, "SELECT count(*) FROM runs")
    ws.rank("bird", "Zorble", "Robin", "Goose")
    assert one(ws, "SELECT count(*) FROM runs") == n_runs  # The model was asked nothing new.


def test_an_infinite_similarity_does_not_flatten_an_ensemble(ingested):
    words = ["bird", "robin", "penguin", "hammer"]
    alone = [ranked(ingested, *words, method=method) for method in ("jiang-conrath", "wnsp")]
    assert alone[0]["bird"] == 1e300
    alone[0]["bird"] = sorted(alone[0].values())[-2]
    expected = sum(zscore([member[word] for word in words]) for member in alone)
    found = ranked(ingested, *words, method="jiang-conrath+wnsp")
    assert [found[word] for word in words] == pytest.approx(expected)


def test_a_dataset_in_another_language_gets_that_languages_counts_and_no_corpus(ws, tmp_path):
    import wordfreq

    ratings = {"Vogel": {"Robin": 2, "amsel": 3, "Strauß": 1}}
    path = miniature.write_norms(tmp_path / "de.csv", ratings)
    ws.ingest_norms(path, language="de", lower_is_typical=False)
    reasons = ws.score("ppmi-svd", dataset="de").project("reason").fetchall()
    assert set(reasons) == {("the corpus is not in the language de",)}
    query = """SELECT word, value FROM covariates JOIN norms USING (dataset, category, exemplar)
        WHERE dataset = 'de'"""
    expected = {w: wordfreq.zipf_frequency(w, "de") for w in ("Robin", "Amsel", "Strauß")}
    assert dict(ws.sql(query).fetchall()) == pytest.approx(expected, abs=0.01)


def test_a_word_that_the_tokenizer_lacks_has_no_cosine(ws):
    assert ranked(ws, "🦆", method="cosine", model=miniature.ENCODER) == {"🦆": None}


def test_an_unknown_noun_is_placed_on_request(ws, monkeypatch):
    from toolkit.supersense import hypernyms

    suggested = {"zorble": ["mini-seabird-n"], "blicket": ["mini-hammer-n"]}
    monkeypatch.setattr(hypernyms, "suggest_hypernyms", lambda *_: suggested)
    found = rows(ws, "rank", "bird", "robin", *suggested, "--method", "wnsp", "--place-unknown")
    assert [(row["exemplar"], round(1 / row["score"] - 1), row["note"]) for row in found] == [
        ("robin", 1, None),
        ("zorble", 2, "placed under seabird.n.01"),
        ("blicket", 4, "placed under hammer.n.01"),
    ]
