"""A toy language is added from outside the package, as docs/adding-a-language.md describes.

Its nouns in -o are masculine and those in -a feminine. Their pronouns are "lo" and "la".
"""

import catalogue
import pytest
import spacy

import spacy_pronoun
from spacy_pronoun import alignment
from spacy_pronoun.formats.records import Edit
from spacy_pronoun.lang import Agreement, NounPhrase, Pronoun, Repair, get_grammar, grammars
from spacy_pronoun.lang.grammar import HIDDEN
from spacy_pronoun.lang.spelling import spell_like
from spacy_pronoun.pronouns.pairs import LanguagePair, pairs
from spacy_pronoun.tagging.training import train_tagger

AGREEMENTS = {"o": Agreement("Masc", "Sing"), "a": Agreement("Fem", "Sing")}
PRONOUNS = {"Masc": "lo", "Fem": "la"}
NOUNS = {"key": "klava", "book": "libro", "door": "porda", "table": "tablo"}
VERBS = {"found": "trovis", "bought": "kupis", "see": "vidis"}
ADJECTIVES = {"broken": "rompite", "old": "vetule", "red": "ruje"}


class Toy:
    genders = ("Masc", "Fem")
    default_gender = "Masc"

    def may_hold_pronoun(self, text):
        return "l" in text.lower()

    def pronouns(self, doc):
        return [
            Pronoun(token.i, token.idx, token.idx + 2, "subject", self._allowed(token))
            for token in doc
            if token.lower_ in PRONOUNS.values()
        ]

    def noun_phrases(self, doc, glossary):
        return [
            NounPhrase(
                noun.i, noun.i - 1, noun.i + 1, "thing", self._allowed(noun), "text", "object"
            )
            for noun in doc
            if noun.pos_ == "NOUN"
        ]

    def spell(self, doc, pronoun, agreement):
        return spell_like(PRONOUNS[agreement.gender], doc[pronoun.token].text)

    def rewrite(self, doc, changes, keep):
        edits = [
            Edit(old.start, old.end, doc[old.token].text, self.spell(doc, old, agreement))
            for old, agreement in changes.items()
        ]
        return Repair(tuple(sorted(edits, key=lambda edit: edit.start)))

    def forms_of_address(self, source, target):
        return []

    def neutralize(self, word):
        return word.rstrip("oa")

    def hide_gender(self, doc):
        return {pronoun.token: HIDDEN for pronoun in self.pronouns(doc)}

    def _allowed(self, token):
        return frozenset([AGREEMENTS[token.text[-1]]])


def toy_pair():
    return LanguagePair(
        source_lang="en",
        target_lang="xx",
        source_pronouns={"it": "Sing"},
        classes=("lo", "la"),
        agreement={"lo": ("Masc Sing",), "la": ("Fem Sing",)},
    )


def corpus():
    """Yield English words, toy words and the toy words' tags."""
    for english, toy in NOUNS.items():
        for english_verb, verb in VERBS.items():
            yield f"I {english_verb} the {english} .", f"Mi {verb} el {toy} .", "PRON VERB DET NOUN"
    for english, toy in ADJECTIVES.items():
        for pronoun in "Lo", "La":
            yield f"It is {english} .", f"{pronoun} es {toy} .", "PRON AUX ADJ"


@pytest.fixture
def toy_model(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "REGISTRY", dict(catalogue.REGISTRY))
    grammars.register("xx", func=Toy)
    pairs.register("en-xx", func=toy_pair)
    rows = [[text.split() for text in row] for row in corpus()] * 5
    tagged = [(toy, [*tags, "PUNCT"]) for _, toy, tags in rows]
    train_tagger(tagged, lang="xx", blind=["lo", "la"], size=1 << 12).save(tmp_path / "tagger")
    parallel = [(english, toy) for english, toy, _ in rows]
    alignment.train(parallel, languages=("en", "xx"), threads=1).save(tmp_path / "aligner")

    nlp = spacy.blank("xx")
    nlp.add_pipe("source_tagger")
    nlp.add_pipe("target_tagger").initialize(path=tmp_path / "tagger")
    nlp.add_pipe("word_aligner").initialize(path=tmp_path / "aligner")
    nlp.add_pipe("pronoun_checker", config={"pair": "en-xx"}).initialize(path="en-fr")
    nlp.to_disk(tmp_path / "en-xx")
    yield tmp_path / "en-xx"
    get_grammar.cache_clear()


def test_a_new_language_gets_findings_and_repairs(toy_model):
    nlp = spacy_pronoun.load(toy_model)

    def check(pronoun):
        source = ["I found the key.", "It is broken."]
        target = ["Mi trovis el klava.", f"{pronoun} es rompite."]
        return spacy_pronoun.findings(nlp(spacy_pronoun.make_doc(nlp, source, target)))

    assert not check("La")
    [finding] = check("Lo")
    assert (finding.found, finding.suggestion, finding.antecedent.text) == ("Lo", "La", "el klava")
    assert finding.edits == ((1, Edit(0, 2, "Lo", "La")),)
