"""Two sides that do not translate each other are refused, and those that do are not."""

import itertools
import random
from pathlib import Path

import pytest

from spacy_pronoun import InputError
from spacy_pronoun.formats import Document, Segment, group_inputs, read_documents
from spacy_pronoun.formats.inputs import Input
from spacy_pronoun.formats.languages import find_mismatch
from spacy_pronoun.review.pairing import aligner_of, confirmed

ENGLISH = "I found the key.\nIt is broken.\n"
FRENCH = "J'ai trouvé la clé.\nElle est cassée.\n"
GERMAN = "Ich habe den Schlüssel gefunden.\nEr ist kaputt.\n"
SPANISH = "Encontré la llave.\nEstá rota.\n"

PEOPLE = {
    "My mother": "Ma mère",
    "The doctor": "Le médecin",
    "Your friend": "Votre ami",
    "A child": "Un enfant",
    "The president": "Le président",
    "Our brother": "Notre frère",
    "This woman": "Cette femme",
}
ACTS = {
    "finds": "trouve",
    "sells": "vend",
    "opens": "ouvre",
    "loses": "perd",
    "likes": "aime",
    "buys": "achète",
}
THINGS = {
    "the house": "la maison",
    "a book": "un livre",
    "the door": "la porte",
    "two cars": "deux voitures",
    "the garden": "le jardin",
    "a box": "une boîte",
    "the money": "l'argent",
    "three letters": "trois lettres",
}


def sentences(count, seed=0):
    """Return so many English sentences, and their French translations."""
    chance = random.Random(seed)
    sources, targets = [], []
    for _ in range(count):
        parts = [chance.choice(list(words.items())) for words in (PEOPLE, ACTS, THINGS)]
        sources.append(" ".join(english for english, _ in parts) + ".")
        targets.append(" ".join(french for _, french in parts) + ".")
    return sources, targets


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def confirm(*paths, **reading):
    """Return how many segments are passed on."""
    [item] = group_inputs(paths)
    languages = item.languages(**reading)
    aligner = aligner_of("-".join(languages))
    documents = confirmed(read_documents(paths, **reading), item, languages, aligner, reading)
    return sum(len(document.segments) for document in documents)


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        (ENGLISH, GERMAN, "fr.txt: the translation is in German, not French"),
        (GERMAN, FRENCH, "en.txt: the source is in German, not English"),
        (FRENCH, ENGLISH, "the sides are swapped"),
        (ENGLISH, ENGLISH, "untranslated copy"),
        (FRENCH, FRENCH, "untranslated copy"),
        (ENGLISH, SPANISH, "Spanish"),
        (ENGLISH, "Ho trovato la chiave.\nNon è una chiave che funziona.\n", "Italian"),
        (ENGLISH, "Я нашёл ключ.\nОн сломан.\n", "Russian"),
        (ENGLISH, "Löysin avaimen.\nSehän on rikki.\n", "Finnish"),
        (ENGLISH, "\n\n", "the translation has no text"),
        ("\n\n", FRENCH, "the source has no text"),
        ("", "", "the file is empty"),
        (
            ENGLISH * 300,
            FRENCH * 100 + "Ella no quiere abrir la puerta.\n" * 400,
            r"fr.txt:\d+: .* Spanish",
        ),
    ],
    ids=lambda value: value[:12],
)
@pytest.mark.filterwarnings("ignore:.*only one side")
def test_wrong_languages_are_named(pair, source, target, message):
    with pytest.raises(InputError, match=message):
        confirm(*pair(source, target))


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("OK", "OK"),
        ("Hello!", "Bonjour !"),
        ("It is in the box.", "Voilà."),
        ("Open\nSave as\nPrint\nPDF", "Ouvrir\nEnregistrer sous\nImprimer\nPDF"),
        (
            "Always on Top\nExtend to Title\nKeep Screen On",
            "Toujours visible\nÉtendre au titre\nGarder l'écran allumé",
        ),
        ("She sang Les Feuilles mortes.", "Elle a chanté The Sound of Silence."),
        (
            "Reggio di Calabria\nLivorno\nFirenze\nVenezia\nPadova\nMantova\nPiacenza",
            "Reggio de Calabre\nLivourne\nFlorence\nVenise\nPadoue\nMantoue\nPlaisance",
        ),
        ("42", "42"),
    ],
)
def test_short_correct_files_pass(pair, source, target):
    assert confirm(*pair(source, target)) == source.count("\n") + 1


def test_languages_are_told_apart_without_an_aligner():
    segments = [Segment(GERMAN, SPANISH, 1)]
    assert find_mismatch(segments, "de", "es") is None
    assert "swapped" in find_mismatch(segments, "es", "de").cause
    assert find_mismatch(segments, "xx", "xx") is None


def test_a_sentence_left_in_english_is_pointed_out(pair):
    line = "It is on the table.\n"
    with pytest.warns(UserWarning, match="segment 3 is left in English"):
        confirm(*pair(ENGLISH + line, FRENCH + line))


@pytest.mark.parametrize(("count", "lost"), [(12, 6), (900, 0), (900, 365), (900, 880)])
@pytest.mark.parametrize(("side", "way"), [(0, "above"), (1, "below")])
def test_a_lost_line_is_refused_with_its_place(pair, count, lost, side, way):
    sides = sentences(count + 1)
    del sides[side][lost], sides[1 - side][-1]
    with pytest.raises(InputError, match=f"one line {way}") as error:
        confirm(*pair(*map(lines, sides)))
    assert abs(int(str(error.value).split(":")[1]) - lost) <= 3


def test_another_text_is_refused(pair):
    with pytest.raises(InputError, match="do not translate each other"):
        confirm(*pair(lines(sentences(60)[0]), lines(sentences(60, seed=1)[1])))


@pytest.mark.filterwarnings("error")
def test_a_few_free_translations_pass(pair):
    sources, targets = sentences(900)
    targets[50:55] = sentences(5, seed=1)[1]
    assert confirm(*pair(lines(sources), lines(targets))) == 900


def test_a_shift_that_soon_comes_right_is_pointed_out(pair):
    sources, targets = sentences(60)
    targets.insert(26, targets.pop(20))
    with pytest.warns(UserWarning, match=r"fr\.txt:2\d: for a short way"):
        confirm(*pair(lines(sources), lines(targets)))


def test_a_shifted_memory_is_found_in_a_sample(tmp_path):
    sources, targets = sentences(1500)
    del targets[900]
    unit = '<tu><tuv lang="en"><seg>{}</seg></tuv><tuv lang="fr"><seg>{}</seg></tuv></tu>\n'
    path = tmp_path / "a.tmx"
    path.write_text(f"<tmx>{''.join(map(unit.format, sources, targets))}</tmx>", "utf-8")
    with pytest.raises(InputError, match="one unit below"):
        confirm(path)


def test_documents_stream_and_none_is_passed_on_from_after_a_shift():
    sources, targets = sentences(3000)
    del targets[2000]
    read = itertools.count(1)
    documents = (
        Document("a", [Segment(*texts, next(read))])
        for texts in zip(sources, targets, strict=False)
    )
    item = Input((Path("en"), Path("fr")), "text")
    passed = confirmed(documents, item, ("en", "fr"), aligner_of("en-fr"))
    numbers = [next(passed).segments[0].number]
    assert next(read) < 1000
    with pytest.raises(InputError):
        numbers.extend(document.segments[0].number for document in passed)
    assert 1000 < max(numbers) <= 2000


@pytest.mark.filterwarnings("ignore:.*no source cue")
@pytest.mark.parametrize(("delay", "message"), [(0.5, None), (3, "3 s too late"), (-3, "early")])
def test_subtitles_that_slip_halfway(pair, delay, message):
    def subtitles(texts, delay):
        starts = (i * 2.5 + (delay if i >= 24 else 0) for i in range(len(texts)))
        times = (f"{t // 60:.0f}:{t % 60:06.3f}" for start in starts for t in (start, start + 2.2))
        return "".join(f"{next(times)} --> {next(times)}\n{text}\n\n" for text in texts)

    sources, targets = sentences(48)
    paths = pair(subtitles(sources, 0), subtitles(targets, delay), "srt")
    if message is None:
        assert confirm(*paths) == 48
    else:
        with pytest.raises(InputError, match=f"from about 00:0(0:5|1:0).*{message}"):
            confirm(*paths)


def test_the_commands_refuse_unless_told_to_trust(cli, pair, tmp_path):
    sources, targets = sentences(30)
    paths = pair(lines(sources[:-1]), lines(targets[1:]))
    result = cli("fix", *paths, "-o", tmp_path / "fixed")
    assert result.code == 2
    assert "--trust-pairing" in result.err
    assert not (tmp_path / "fixed").exists()
    assert cli("check", *paths, "--trust-pairing").code == 0


def test_double_spacing_stops_a_check(cli, pair):
    result = cli("check", *pair(ENGLISH.replace("\n", "\n\n"), FRENCH.replace("\n", "\n\n")))
    assert result.code == 2
    assert "--double-spaced" in result.err


def test_a_model_that_extends_another_has_its_aligner():
    assert aligner_of("en-fr-trf").languages == ("en", "fr")
    assert aligner_of("no-such-model") is None


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "names", ["course.en.srt course.fr.srt", "maths.en.srt maths.fr.srt", "omegat-manual.tmx"]
)
def test_real_files_pass(data, names):
    assert confirm(*(data / "localisation" / name for name in names.split())) > 0
