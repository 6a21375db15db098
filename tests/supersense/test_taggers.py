import pytest
from miniature import ENCODER
from running import tk

from toolkit.supersense import parses, taggers, training
from toolkit.supersense.settings import EMBEDDINGS, PERCEPTRON, role_of


def in_use(workspace, classifier=EMBEDDINGS):
    workspace.supersense.tag("donkey", classifier=classifier)
    return workspace._store.log.provider(role_of(classifier))


def test_another_wordnet_is_learnt_with_the_same_options(trained):
    before = in_use(trained)
    trained.use("wordnet", "small:2")
    after = in_use(trained)
    assert after.inputs != before.inputs
    assert after.settings == before.settings


def test_a_changed_model_folder_means_training_again(fresh, small_models, tmp_path):
    from transformers import AutoModel, AutoTokenizer

    model, folder = AutoModel.from_pretrained(ENCODER), tmp_path / "encoder"
    for part in (model, AutoTokenizer.from_pretrained(ENCODER)):
        part.save_pretrained(folder)
    fresh.supersense.train(**small_models | {"name_model": folder})
    before = in_use(fresh)
    assert in_use(fresh) is before
    model.embeddings.word_embeddings.weight.data.neg_()
    model.save_pretrained(folder)
    assert in_use(fresh).settings["models"][0] != before.settings["models"][0]


def test_a_new_recipe_means_training_again(trained, monkeypatch):
    for module in (taggers, training):
        monkeypatch.setattr(module, "RECIPE", 0)
    assert in_use(trained).settings["recipe"] == 0


def test_an_upgraded_parser_means_training_again(fresh, parser, monkeypatch):
    fresh.supersense.train(classifier=PERCEPTRON, epochs=2)
    monkeypatch.setitem(parses._load(parser).meta, "version", "99.0")
    settings = in_use(fresh, PERCEPTRON).settings
    assert (settings["model"], settings["epochs"]) == (f"{parser}-99.0", 2)


def test_train_with_no_options_returns_to_the_defaults(fresh, parser):
    fresh.supersense.train(classifier=PERCEPTRON, epochs=2)
    fresh.supersense.train(classifier=PERCEPTRON)
    assert in_use(fresh, PERCEPTRON).settings["epochs"] == 10


@pytest.mark.parametrize("options", [["--epochs=3"], ["--classifier=perceptron", "--max-nouns=9"]])
def test_an_option_of_the_other_classifier_is_refused(fresh, options):
    assert "is no option of" in tk(fresh, "supersense", "train", *options, ok=False).stderr
