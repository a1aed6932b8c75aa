from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.review import checking
from spacy_pronoun.review.glossary import read_glossary
from spacy_pronoun.review.settings import Settings, find_settings


@pytest.fixture
def settings_of_jobs(cli, monkeypatch):
    """Run `check`, and return the settings that its jobs get."""
    seen = []
    check_batch = checking.check_batch

    def spy(settings, batch):
        seen.append(settings)
        return check_batch(settings, batch)

    def run(*args):
        assert cli("check", *args).code in (0, 1)
        return seen[-1]

    monkeypatch.setattr(checking, "check_batch", spy)
    return run


def test_paths_are_relative_to_the_settings(cli, found, project, texts, monkeypatch):
    project({name: texts.po() for name in ("po/fr.po", "po/old/fr.po", "tests/fr.po")})
    project({"pyproject.toml": '[tool.spacy-pronoun]\npaths = ["po"]\nexcludes = ["/po/old"]'})
    assert [finding["file"] for finding in found()] == ["po/fr.po"]
    assert found("--changed", "po/old/fr.po", "tests/fr.po") == []
    assert len(found("po/old/fr.po")) == 1
    monkeypatch.chdir("tests")
    assert [finding["file"] for finding in found()] == ["../po/fr.po"]


def test_the_settings_of_a_folder_apply_from_outside(cli, found, project, texts, monkeypatch):
    folder = project({"fr.po": texts.po()})
    cli("check", "--format", "jsonl", "-o", "dismissed.jsonl")
    project({"spacy-pronoun.toml": 'baseline = "dismissed.jsonl"', "pyproject.toml": "[project]"})
    monkeypatch.chdir(folder.parent)
    assert found("project") == []


def test_options_and_settings_reach_the_jobs(settings_of_jobs, project, texts):
    lines = [
        'origin = "human"',
        'address = { fr = "formal", de = "informal" }',
        "[glossary]",
        'Firefox = "masculine"',
        'API = "m"',
        'fr = { API = "feminine" }',
    ]
    project({"fr.po": texts.po(), "spacy-pronoun.toml": "\n".join(lines), "words.tsv": "Wifi\tm\n"})
    settings = settings_of_jobs()
    assert (settings.origin, settings.address_in("fr")) == ("human", "formal")
    assert settings.glossary_in("fr") == {"firefox": "Masc", "api": "Fem"}
    assert settings.glossary_in("de") == {"firefox": "Masc", "api": "Masc"}
    settings = settings_of_jobs("--origin", "auto", "--address", "off", "--glossary", "words.tsv")
    assert (settings.origin, settings.address_in("fr")) == ("auto", "off")
    assert settings.glossary_in("fr") == {"wifi": "Masc"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('exclude = ["a"]', "unknown setting 'exclude'; known: paths, excludes"),
        ("paths = 3", "paths must be a string or a list"),
        ('origin = "robot"', "origin must be one of auto, human, machine"),
        ('address = { fr = "polite" }', "address must be one of"),
        ("min-confidence = 90", "from 0 to 1"),
        ("baseline = []", "baseline must be the name of a file"),
        ('glossary = { API = "female" }', "the gender of 'API' must be"),
        ('[glossary]\nNode.js = "m"', "in quotes"),
        ("paths = [", "not valid TOML"),
    ],
)
def test_bad_settings(project, text, message):
    project({"spacy-pronoun.toml": text})
    with pytest.raises(InputError, match=f"^spacy-pronoun.toml: .*{message}"):
        find_settings([])


def test_an_unknown_model_is_refused_even_if_no_segment_needs_one(cli, project, texts):
    project({"fr.po": texts.po("Ouvrir", source="Open"), "spacy-pronoun.toml": 'model = "en-fx"'})
    result = cli("check")
    assert result.code == 2
    assert "unknown model 'en-fx'" in result.err


@pytest.mark.parametrize(
    "text",
    [
        "Firefox\tmasculine\nClé API\tfeminine\n",
        "\ufeff# Our words\r\nFirefox, M\r\n\r\nCle\u0301  API, f.\r\n",
        'Glossary;;\nTerm;Note;Gender\nFirefox;"a; b";m\n"Clé API";;f\n',
        "de,fr,word\nn,m,Firefox\nf,f,Clé API\n",
        "word,fr,de\nFirefox,m,m\nClé API,f,\nWLAN,,n\n",
        "word\tGerman\tfr-FR\nFirefox\tn\tm\nClé API\t\tf\n",
    ],
)
def test_glossaries(tmp_path, text):
    (tmp_path / "words").write_bytes(text.encode())
    settings = Settings(glossary=read_glossary(tmp_path / "words"))
    assert settings.glossary_in("fr") == {"firefox": "Masc", "clé api": "Fem"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Firefox,masculin\nAPI,f\n", ":1: the gender of 'Firefox' must be"),
        ("API,f\nFirefox\n", ":2: each row needs a word and its gender"),
        ("API,f\napi,m\n", ":2: 'api' is given two genders"),
        ("API,f,n\n", ":1: has several genders"),
    ],
)
def test_bad_glossaries(tmp_path, text, message):
    (tmp_path / "words").write_text(text)
    with pytest.raises(InputError, match=message):
        read_glossary(tmp_path / "words")


@given(
    st.dictionaries(st.text("abé-", min_size=1), st.sampled_from(["Masc", "Fem", "Neut"])),
    st.sampled_from("\t,;"),
)
def test_any_glossary_is_read_back(tmp_path_factory, genders, separator):
    path = Path(tmp_path_factory.getbasetemp(), "glossary")
    path.write_text("".join(f"{word}{separator}{gender[0]}\n" for word, gender in genders.items()))
    assert Settings(glossary=read_glossary(path)).glossary_in("fr") == genders
