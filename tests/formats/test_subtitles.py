import random

import pytest

from spacy_pronoun import InputError
from spacy_pronoun.formats import read_documents


def stamp(seconds):
    return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}".replace(
        ".", ","
    )


def srt(*cues):
    return "".join(
        f"{number}\n{stamp(start)} --> {stamp(end)}\n{text}\n\n"
        for number, (start, end, text) in enumerate(cues, 1)
    )


def test_cues_are_paired_by_time_not_position(save, read):
    source = save(
        "a.srt", srt((0, 0.5, "(bang)"), (1, 2, "One."), (2, 4, "Two."), (4, 6, "Three."))
    )
    target = save("b.srt", srt((1, 3.9, "Un.\nDeux."), (3.9, 6, "Trois.")))
    assert read(source, target) == [[(1, "One. Two.", "Un. Deux."), (2, "Three.", "Trois.")]]


def test_a_sentence_over_two_cues_is_one_segment_that_knows_them(save):
    source = save("a.srt", srt((1, 2, "Lamps, and"), (2, 4, "they broke.")))
    target = save("b.srt", srt((1, 2, "Des lampes, et"), (2, 4, "ils cassent.")))
    [document] = read_documents([source, target])
    [segment] = document.segments
    assert segment.target == "Des lampes, et ils cassent."
    assert [segment.number_at(segment.target.index(word)) for word in ("et", "ils")] == [1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\r\n\r\n1\r\n00:00:01,000 --> 00:00:02,000 X1:5\r\n{{\\an8}}<i>{}</i> a\r\n12\r\n"
        "\r\n2\r\n00:00:03,000 --> 00:00:04,000\r\n-{} &amp; moi",
        "WEBVTT\n\nNOTE Il\n\nIl\n00:01.000 --> 00:02.000 line:0\n<v Il>{} a 12\n\nNOTE\nIl\n\n"
        "Il\n00:03.000 --> 00:04.000\n<c.Il>{}</c> <00:03.500>&amp; moi\n",
        "0:00:01.000,0:00:02.000\n{} a\n12\n\n0:00:03.000,0:00:04.000\n{} & moi\n",
    ],
    ids=["srt", "vtt", "sbv"],
)
def test_only_the_words_change(save, read, rewrite, text):
    paths = [save("a.srt", srt((1, 2, "A"), (3, 4, "B"))), save("b.srt", text.format("Il", "Il"))]
    assert read(*paths) == [[(1, "A", "Il a 12"), (2, "B", "Il & moi")]]
    assert rewrite(paths, {"Il": "Elle"}).decode() == text.format("Elle", "Elle")


def test_a_cue_without_a_source_is_kept_with_a_warning(save, read):
    paths = save("a.srt", srt((1, 2, "A"))), save("b.srt", srt((1, 2, "B"), (8, 9, "C")))
    with pytest.warns(UserWarning, match="time of cue 2"):
        assert read(*paths) == [[(1, "A", "B"), (2, "", "C")]]


@pytest.mark.filterwarnings("ignore:.*no source cue")
@pytest.mark.parametrize(
    ("rate", "delay", "message"),
    [(1, 0.4, None), (1, 5, "come 5.0 s later"), (1, 3600, "overlap no"), (1.043, 0, "frame rate")],
)
def test_continuous_speech_that_does_not_match_in_time(save, read, rate, delay, message):
    chance = random.Random(0)
    times = sorted(chance.uniform(0, 600) for _ in range(200))
    cues = [(times[i], times[i + 1], f"Room {i + 100}.") for i in range(199)]
    moved = [(start * rate + delay, end * rate + delay, text) for start, end, text in cues]
    paths = save("a.srt", srt(*cues)), save("b.srt", srt(*moved))
    if message:
        with pytest.raises(InputError, match=f"does not match .* in time: .*{message}"):
            read(*paths)
    else:
        [document] = read(*paths)
        assert sum(target in source for _, source, target in document) > 0.6 * len(document)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Bonjour\n", "has no cues"),
        (srt((1, 2, "A"), (3, 4, "B")).replace("3,000 --", "3,000 -"), ":6: "),
    ],
)
def test_bad_files(save, read, text, message):
    with pytest.raises(InputError, match=message):
        read(save("a.srt", srt((1, 2, "A"))), save("b.srt", text))
