"""Each kind of model against plain transformers, one sentence at a time."""

import miniature
import numpy as np
import pytest
import torch
import transformers

from toolkit import ToolkitError, Workspace
from toolkit.models import passes, probes
from toolkit.models.identity import identify
from toolkit.models.network import Network, _head

MASKED, CAUSAL = "distilbert/distilbert-base-uncased", "distilbert/distilgpt2"
LARGE = ["bert-base-cased", "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base"]
LARGE += ["answerdotai/ModernBERT-base", "openai-community/gpt2"]
SENTENCES = [
    ("A robin saw another robin in the naïve café.", "robin", 1),
    ("A robin saw another robin in the naïve café.", "café", 0),
    ("Ptarmigan are birds.", "Ptarmigan", 0),
    (
        "He sat (for hours, they say) in the old rocking chair's shade, and slept.",
        "rocking chair",
        0,
    ),
]


def large(*names):
    return [pytest.param(name, marks=pytest.mark.large) for name in names]


def load(tmp_path, name, head="states", device="cpu", precision=None):
    return Network(identify(Workspace(tmp_path)._store, name, precision), head, device)


def target(text, word, nth=0):
    start = -1
    for _ in range(nth + 1):
        start = text.index(word, start + 1)
    return text, start, start + len(word)


def encode(tokenizer, text, start, end):
    encoded = tokenizer(text, return_offsets_mapping=True, return_tensors="pt")
    offsets = encoded.pop("offset_mapping")[0].tolist()
    return encoded, [i for i, (a, b) in enumerate(offsets) if a < end and b > start]


def cosines(a, b):
    return (a * b).sum(-1) / np.linalg.norm(a, axis=-1) / np.linalg.norm(b, axis=-1)


@torch.inference_mode()
def plain_vectors(name, targets):
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModel.from_pretrained(name, dtype=torch.float32)
    vectors = []
    for text, start, end in targets:
        encoded, places = encode(tokenizer, text, start, end)
        states = model(**encoded, output_hidden_states=True).hidden_states
        vectors.append(torch.stack([state[0, places].mean(0) for state in states]))
    return torch.stack(vectors, dim=1).numpy()


@pytest.mark.parametrize("name", [miniature.ENCODER, MASKED, CAUSAL, *large(*LARGE)])
def test_vectors_agree_with_plain_transformers(tmp_path, name):
    targets = [target(*sentence) for sentence in SENTENCES]
    network, expected = load(tmp_path, name), plain_vectors(name, targets)
    for layers in (list(range(len(expected))), [0], [1, 4]):
        vectors = network.vectors(network.locate(targets), layers)
        assert cosines(vectors, expected[layers]).min() > 0.9999


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("name", [miniature.ENCODER, MASKED])
def test_half_precision_on_a_gpu_agrees(tmp_path, name):
    targets = [target(*sentence) for sentence in SENTENCES] * 50
    network = load(tmp_path, name, device="cuda")
    vectors = network.vectors(network.locate(targets), range(7))
    assert network.details == {"device": "cuda", "precision": "float16"}
    assert cosines(vectors, plain_vectors(name, targets)).min() > 0.999


def test_a_batch_that_runs_out_of_memory_is_split(tmp_path):
    lanes, done = load(tmp_path, miniature.ENCODER).lanes, []

    def work(_, batch):
        if len(batch) > 3:
            raise torch.OutOfMemoryError
        done.extend(batch)
        return len(batch)

    sequences = [(n,) * 10 for n in range(40)]
    lanes.run(work, sequences)
    assert sorted(done) == sequences and lanes.budget <= 30


def test_probes_give_the_same_when_memory_is_short(tmp_path, monkeypatch):
    masked, causal = load(tmp_path, MASKED, "masked"), load(tmp_path, CAUSAL, "causal")
    targets = [target(f"I saw a {word}.", f" {word}") for word in ("dog", "barn owl", "ptarmigan")]

    def ask():
        terms = probes.masked_in_turn(masked, targets) + probes.continuations(causal, targets)
        return [term for row in terms for term in row]

    def limited(work, most):
        def run(module, batch, **others):
            if len(batch) > most:
                raise torch.OutOfMemoryError
            return work(module, batch, **others)

        return run

    expected = ask()
    monkeypatch.setattr("toolkit.models.network._head", limited(_head, 2))
    monkeypatch.setattr(probes, "_continue", limited(probes._continue, 1))
    assert ask() == pytest.approx(expected, abs=1e-3)
    monkeypatch.setattr("toolkit.models.network._head", limited(_head, 0))
    with pytest.raises(ToolkitError, match="--device cpu"):
        ask()


def test_bert_agrees_on_the_path_that_a_gpu_takes(tmp_path, monkeypatch):
    monkeypatch.setattr(passes, "_packed", passes._padded)
    targets, network = [target(*s) for s in SENTENCES], load(tmp_path, miniature.ENCODER)
    vectors = network.vectors(network.locate(targets), range(7))
    assert cosines(vectors, plain_vectors(miniature.ENCODER, targets)).min() > 0.9999


def tiny(folder, kind, **shape):
    """A model of this architecture, with random weights."""
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "robin", "is", "bird", "."]
    transformers.BertTokenizer({word: i for i, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, vocab_size=16, **shape)
    model = transformers.AutoModelForCausalLM.from_config(config).eval()
    model.save_pretrained(folder)
    return model


def test_an_architecture_that_would_give_wrong_vectors_is_refused(tmp_path):
    tiny(tmp_path / "xlnet", "xlnet", d_model=16, n_layer=2, n_head=2, d_inner=16)
    with pytest.raises(ToolkitError, match="whose architecture is xlnet"):
        load(tmp_path / "ws", tmp_path / "xlnet")


@torch.inference_mode()
def test_a_model_with_other_layers_than_attention_continues(tmp_path):
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2}
    shape |= {"num_attention_heads": 2, "num_key_value_heads": 2}
    model = tiny(tmp_path / "lfm2", "lfm2", **shape, layer_types=["conv", "full_attention"])
    network = load(tmp_path / "ws", tmp_path / "lfm2", "causal")
    targets = [target("a robin is a bird.", "a bird."), target("a robin is a robin", "a robin", 1)]
    for one, terms in zip(targets, probes.continuations(network, targets), strict=True):
        encoded, places = encode(network.tokenizer, *one)
        logs, ids = model(encoded["input_ids"]).logits[0].log_softmax(-1), encoded["input_ids"][0]
        expected = [float(logs[place - 1, ids[place]]) for place in places]
        assert terms == pytest.approx(expected, abs=1e-4)


def test_an_overlong_sentence_is_windowed_around_its_target(tmp_path):
    network = load(tmp_path, miniature.ENCODER)
    for before, after in ((900, 900), (0, 900), (900, 0)):
        (span,) = network.locate(
            [target("old " * before + "ptarmigan" + " new" * after, "ptarmigan")]
        )
        decode = network.tokenizer.decode
        assert decode(span.pieces[span.start : span.end]) == "ptarmigan"
        assert (
            len(span.pieces) == 512 and decode([span.pieces[0], span.pieces[-1]]) == "[CLS] [SEP]"
        )
        assert span.start == pytest.approx({0: 1, 900: 254 if after else 508}[before], abs=2)


@pytest.mark.parametrize("name", [MASKED, *large(*LARGE[:4])])
@torch.inference_mode()
def test_masked_probes_agree_with_plain_transformers(tmp_path, name):
    network = load(tmp_path, name, "masked")
    tokenizer, model = network.tokenizer, transformers.AutoModelForMaskedLM.from_pretrained(name)

    def recovered(text, word, together):
        encoded, places = encode(tokenizer, *target(text, word))
        terms = []
        for place in places:
            ids = encoded["input_ids"].clone()
            ids[0, places if together else place] = tokenizer.mask_token_id
            terms.append(
                model(ids).logits[0, place].log_softmax(-1)[encoded["input_ids"][0, place]]
            )
        return pytest.approx(torch.stack(terms).tolist(), abs=2e-3)

    text, words = "We saw a ptarmigan on the hill.", ["ptarmigan", "dog", "barn owl"]
    targets = [target(text, "ptarmigan")]
    assert probes.masked_together(network, targets)[0] == recovered(text, "ptarmigan", True)
    assert probes.masked_in_turn(network, targets)[0] == recovered(text, "ptarmigan", False)
    (filled,) = probes.fillers(network, [target("We saw a bird on the hill.", "bird")], words)
    for word, value in zip(words, filled, strict=True):
        terms = recovered(f"We saw a {word} on the hill.", word, True).expected
        assert value == pytest.approx(sum(terms), abs=5e-3)


@pytest.mark.parametrize("name", [CAUSAL, *large("HuggingFaceTB/SmolLM2-360M-Instruct")])
@torch.inference_mode()
def test_continuations_agree_with_plain_transformers(tmp_path, name):
    network = load(tmp_path, name, "causal")
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    starts, ends = ["A typical bird is the", "I saw a"], [" ptarmigan.", " dog", " barn owl."]
    targets = [target(start + end, end) for start in starts for end in ends]
    for one, terms in zip(targets, probes.continuations(network, targets), strict=True):
        encoded, places = encode(network.tokenizer, *one)
        logs = model(**encoded).logits[0].log_softmax(-1)
        expected = [logs[place - 1, encoded["input_ids"][0, place]] for place in places]
        assert terms == pytest.approx(torch.stack(expected).tolist(), abs=2e-3)


@pytest.mark.parametrize(
    "name", large("facebook/bart-large-mnli", "cross-encoder/nli-deberta-v3-xsmall")
)
@torch.inference_mode()
def test_entailment_agrees_with_plain_transformers(tmp_path, name):
    network = load(tmp_path, name, "entailment")
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name)
    pairs = [("This is a ptarmigan.", "This is a bird."), ("cat", "dog")]
    for pair, odds in zip(pairs, probes.entailment(network, pairs), strict=True):
        logits = model(**network.tokenizer(*pair, return_tensors="pt")).logits[0]
        labels = model.config.label2id
        expected = logits[labels["entailment"]] - logits[labels["contradiction"]]
        assert odds == pytest.approx(float(expected), abs=2e-3)


def test_a_head_that_was_never_trained_is_refused(tmp_path):
    with pytest.raises(ToolkitError, match="no trained"):
        load(tmp_path, miniature.ENCODER, "masked")


def test_a_models_own_code_is_not_run(tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (folder / "config.json").write_text(
        '{"model_type": "own", "num_hidden_layers": 1, "hidden_size": 4,'
        ' "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}'
    )
    with pytest.raises(ToolkitError):
        load(tmp_path / "ws", folder)
    assert not (tmp_path / "ran").exists()
