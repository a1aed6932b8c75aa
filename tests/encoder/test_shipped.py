import pytest
from spacy.util import load_config

import spacy_pronoun
from spacy_pronoun import InputError, findings, make_doc
from spacy_pronoun.bundled import BUNDLED


def test_without_the_extra_the_error_has_the_line_to_install_it(monkeypatch):
    monkeypatch.setattr("spacy_pronoun.ml.encoder.requirements.find_spec", lambda _: None)
    with pytest.raises(InputError, match=r'pip install "\.\[transformers\]"'):
        spacy_pronoun.load("en-fr-trf")


def test_only_the_heads_ship():
    assert sum(path.stat().st_size for path in (BUNDLED / "en-fr-trf").rglob("*")) < 5e6


def test_the_config_describes_the_classifier_that_ships(root):
    def component(path):
        return load_config(path, interpolate=True)["components"]["pronoun_classifier"]

    settings = component(root / "configs/accuracy.cfg")
    assert settings["model"].pop("base") == component(BUNDLED / "en-fr/config.cfg")["model"]
    assert settings.items() <= component(BUNDLED / "en-fr-trf/config.cfg").items()


def test_options_apply_and_another_encoder_is_refused(encoder):
    config = {"components": {"pronoun_classifier": {"model": {"encoder": str(encoder)}}}}
    nlp = spacy_pronoun.load("en-fr-trf", exclude=["pronoun_checker"], config=config)
    assert nlp.pipe_names[-2:] == ["pronoun_slots", "pronoun_classifier"]
    assert nlp.meta["name"] == "en_fr_trf"
    with pytest.raises(InputError, match="trained on another encoder"):
        nlp("Voici la clé. Il est cassé.")


def test_the_real_encoder(data, tmp_path):
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    spacy_pronoun.load("en-fr-trf").to_disk(tmp_path)
    nlp = spacy_pronoun.load(tmp_path)

    def suggestions(source, target):
        found = findings(nlp(make_doc(nlp, source, target)))
        return [(finding.suggestion, finding.antecedent.text) for finding in found]

    source, target = "I found the key. ", "J'ai trouvé la clé. "
    assert suggestions(source + "It is broken.", target + "Il est cassé.") == [("Elle", "la clé")]
    assert suggestions(source + "It is broken.", target + "Elle est cassée.") == []
    assert suggestions(source + "It is raining.", target + "Il pleut.") == []
    assert suggestions(
        "We walked for a long time. " * 116 + source + "Where is it?",
        "Nous avons marché longtemps. " * 116 + target + "Où est-il ?",
    ) == [("elle", "la clé")]
    doc = nlp("Les lampes sont là, mais ils sont cassées.")
    assert [span.label_ for span in doc.spans["pronouns"]] == ["elles"]


def test_the_german_head(data):
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    nlp = spacy_pronoun.load("en-de-trf", exclude=["pronoun_checker"])
    source = ["I bought a table.", "It has three legs, and it is raining."]
    target = ["Ich habe einen Tisch gekauft.", "Es hat drei Beine, und es regnet."]
    doc = nlp(make_doc(nlp, source, target))
    assert [span.label_ for span in doc.spans["pronouns"]] == ["er", "es"]
