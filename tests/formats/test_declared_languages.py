import pytest

from spacy_pronoun import InputError
from spacy_pronoun.formats import declared_languages, group_inputs, language_in_path


def tmx(*languages):
    variants = "".join(f'<tuv lang="{code}"><seg>{code}</seg></tuv>' for code in languages)
    return f'<tmx><header srclang="{languages[0]}"/><tu>{variants}</tu></tmx>'


def xliff(*languages):
    unit = "<trans-unit><source>en</source><target>{0}</target></trans-unit>"
    file = f'<file source-language="en" target-language="{{0}}">{unit}</file>'
    return f"<xliff>{''.join(map(file.format, languages))}</xliff>"


@pytest.mark.parametrize(
    ("path", "language"),
    [
        ("fr.json", "fr"),
        ("app_de_CH.arb", "de-CH"),
        ("film.en.de.srt.gz", "de"),
        ("corpus.en-de.de", "de"),
        ("locales/zh-Hant/pages/home.json", "zh-Hant"),
        ("res/values-de-night/strings.xml", "de"),
        ("res/values-b+sr+Latn/strings.xml", "sr"),
        ("de.lproj/app.xliff", "de"),
        ("res/values-night/strings.xml", None),
        ("ui/package.json", None),
    ],
)
def test_the_language_in_a_path(path, language):
    assert language_in_path(path) == language


@pytest.mark.parametrize(
    ("paths", "languages"),
    [
        ("en.txt de.txt", ("en", "de")),
        ("source.txt de/out.txt", (None, "de")),
        ("de/source.txt de/out.txt", (None, None)),
        ("en.txt mt.txt", ("en", None)),
        ("pairs.en-de.tsv", ("en", "de")),
        ("words.en-ca.tsv", (None, None)),
        ("de/LC_MESSAGES/app.po", (None, "de")),
        ("messages.en.xlf", (None, None)),
        ("how-to.po", (None, None)),
        ("film.de.srt", (None, None)),
    ],
)
def test_what_names_declare(paths, languages):
    assert declared_languages(paths.split()) == languages


@pytest.mark.filterwarnings("ignore:.*passed over")
@pytest.mark.parametrize(
    ("name", "text", "target"),
    [
        ("fr.po", 'msgid ""\nmsgstr "Language: de_DE\\n"\nmsgid "en"\nmsgstr "de"', "de"),
        ("a.xlf", xliff("de"), "de"),
        ("a.xlf", xliff("de", "fr"), "fr"),
        ("a.tmx", tmx("de", "en"), "de"),
        ("a.tmx", tmx("de", "fr", "en"), "fr"),
        ("a.csv", "id,Deutsch,English\n1,de,en", "de"),
        ("a.csv", "source,German\nen,de", "de"),
        ("a.csv", "de,en,fr\nde,en,fr", "fr"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_is_read_in_its_own_language_unasked(save, read, name, text, target):
    path = save(name, text)
    assert group_inputs([path])[0].languages() == ("en", target)
    assert [row[1:] for [row] in read(path)] == [("en", target)]


def test_an_arb_files_locale_wins_over_its_name(save):
    paths = save("a.arb", '{"@@locale": "en"}'), save("fr.arb", '{"@@locale": "de_AT"}')
    assert declared_languages(paths) == ("en", "de")


def test_a_language_that_is_asked_for_wins_over_a_name_but_not_over_the_content(save, read):
    assert group_inputs(["en.txt", "de.txt"])[0].languages(target_lang="fr-CA") == ("en", "fr")
    with pytest.raises(InputError, match="translates en into de, not en into fr"):
        read(save("a.csv", "en,de\na,A"), target_lang="fr")


def test_a_file_in_another_language_is_not_passed_over_in_silence(save, read):
    with pytest.warns(UserWarning, match="passed over a <file> that translates en into de"):
        read(save("a.xlf", xliff("de", "fr")))
