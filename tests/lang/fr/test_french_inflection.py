import pytest

from spacy_pronoun import InputError
from spacy_pronoun.lang.fr.conjugation import to_plural, to_singular
from spacy_pronoun.lang.fr.inflection import Inflections, load_inflections

VERBS = """est:sont a:ont était:étaient sera:seront aurait:auraient contient:contiennent
permet:permettent finit:finissent glisse:glissent présente:présentent sent:sentent gère:gèrent
apparaît:apparaissent produit:produisent décrit:décrivent reçoit:reçoivent atteint:atteignent
dépend:dépendent comprend:comprennent inclut:incluent envoie:envoient essaie:essaient
renverra:renverront puisse:puissent rejette:rejettent demande:demandent"""


@pytest.mark.parametrize("pair", VERBS.split())
def test_verbs_change_their_number(pair):
    singular, plural = pair.split(":")
    assert to_plural(singular) == plural
    assert to_singular(plural, may_be_subjunctive=False) == singular


def test_a_verb_in_doubt_is_not_guessed():
    assert [to_plural(verb) for verb in ("montra", "tira", "prit", "zorg")] == [None] * 4
    assert to_singular("jouèrent", may_be_subjunctive=False) is None


def test_an_unseen_word_is_inflected_by_analogy_only_when_that_is_safe():
    regular = [
        (stem + "if", stem + "ive") for stem in ["act", "mot", "nat", "pass", "mass", "tard", "ois"]
    ]
    split = [(stem + "eur", stem + "euse") for stem in ["ment", "rêv", "moqu", "tromp"]]
    split += [(stem + "eur", stem + "eure") for stem in ["maj", "min", "meill"]]
    table = Inflections(regular + split, ["râleuse"])
    assert table.genders("zorglifs", plural=True) == ("zorglifs", "zorglives")
    assert table.genders("zorglive", plural=False) == ("zorglif", "zorglive")
    assert table.genders("râleur", plural=False) == ("râleur", "râleuse")
    assert table.genders("zorgleur", plural=False) is None


def test_format_1_opens_and_a_newer_one_is_refused(root, tmp_path):
    path = root / "tests/fixtures/v1.inflections.tsv"
    assert load_inflections(path).genders("beaux", plural=True) == ("beaux", "belles")
    (newer := tmp_path / "newer.tsv").write_text(path.read_text().replace("\t1", "\t2"))
    with pytest.raises(InputError, match=r"newer\.tsv"):
        load_inflections(newer)
