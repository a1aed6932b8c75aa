"""Inputs of the kinds that break neighbouring tools, through the commands and the shipped model."""

import pytest


def srt(*cues):
    return "".join(
        f"{number}\r\n00:00:0{start},000 --> 00:00:0{end},000\r\n{text}\r\n\r\n"
        for number, (start, end, text) in enumerate(cues, 1)
    )


def test_a_sentence_over_two_cues(found, fixed, pair):
    def french(text):
        return "\ufeff\r\n\r\n" + srt((1, 3, "Les lampes sont arrivées, et"), (3, 5, text))

    english = srt((1, 3, "The lamps arrived, and"), (3, 5, "they were broken."))
    paths = pair(english, french("<i>ils étaient cassés.</i>"), "srt")
    assert [(f["segment"], f["suggestion"]) for f in found(*paths)] == [(2, "elles")]
    assert fixed(*paths).decode() == french("<i>elles étaient cassées.</i>")


def test_three_cues_against_two(found, pair):
    english = srt((1, 2, "Look!"), (2, 4, "I found the key."), (4, 6, "It is broken."))
    french = srt((1, 4, "Regarde ! J'ai trouvé la clé."), (4, 6, "Il est cassé."))
    assert [(f["segment"], f["antecedent"]) for f in found(*pair(english, french, "srt"))] == [
        (2, "la clé")
    ]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("%s was moved. It is read-only.", "%s a été déplacé. Il est en lecture seule."),
        ("%s was moved. It is read-only.", "%s a été déplacée. Elle est en lecture seule."),
        ("Sam called. They are late.", "Sam a appelé. Elle est en retard."),
        ("Sam called. They are late.", "Sam a appelé. Il est en retard."),
        ("Sam called. They are late.", "Sam a appelé. Iel est en retard."),
        ("I found the key. There is a problem.", "J'ai trouvé la clé. Il y a un problème."),
        ("I found the key. It is necessary to go.", "J'ai trouvé la clé. Il faut partir."),
        ("Close the door. It is raining.", "Ferme la porte. Il pleut."),
        ("I found the key. Is it a problem?", "J'ai trouvé la clé. Est-ce que c'est un problème ?"),
    ],
)
def test_left_alone(found, pair, source, target):
    assert found(*pair(source, target)) == []


MACHINE = "I bought the machine. ", "J'ai acheté la machine. "
BOOK = "I found the book. ", "J'ai trouvé le livre. "


@pytest.mark.parametrize(
    ("context", "source", "wrong", "right"),
    [
        (MACHINE, "Is it ready?", "Est-il prêt ?", "Est-elle prête ?"),
        (MACHINE, "Will it hold?", "Va-t-il tenir ?", "Va-t-elle tenir ?"),
        (MACHINE, "Tell me if it works.", "Dis-moi s'il marche.", "Dis-moi si elle marche."),
        (BOOK, "Tell me if it is old.", "Dis-moi si elle est vieille.", "Dis-moi s'il est vieux."),
        (MACHINE, "I think it works.", "Je crois qu'il marche.", "Je crois qu'elle marche."),
        (MACHINE, "I think it works.", "Je crois qu’il marche.", "Je crois qu’elle marche."),
        (
            MACHINE,
            '"It is broken?"',
            "«\u00a0Il est cassé\u202f?\u00a0»",
            "«\u00a0Elle est cassée\u202f?\u00a0»",
        ),
        (MACHINE, "It is broken.", "Il est casse\u0301.", "Elle est casse\u0301e."),
    ],
)
def test_repaired(fixed, pair, context, source, wrong, right):
    assert fixed(*pair(context[0] + source, context[1] + wrong)).decode() == context[1] + right


def test_a_segment_of_700_words(found, pair):
    source = "We walked for a long time. " * 116 + "I found the key. Where is it?"
    target = "Nous avons marché longtemps. " * 116 + "J'ai trouvé la clé. Où est-il ?"
    assert [finding["suggestion"] for finding in found(*pair(source, target))] == ["elle"]


def test_a_line_empty_on_one_side(found, pair):
    paths = pair(
        "Hello.\nWell.\nI found the key.\nIt is broken.",
        "Salut.\n\nJ'ai trouvé la clé.\nIl est cassé.",
    )
    with pytest.warns(UserWarning, match="line 2"):
        assert [finding["segment"] for finding in found(*paths)] == [4]


def test_odd_line_breaks(found, fixed, pair):
    target = "Bonjour\u2028à tous.\nJ'ai trouvé\x85la clé.\n{} est\r{}.\n"
    paths = pair("Hello all.\nI found the key.\nIt is broken.\n", target.format("Il", "cassé"))
    assert [finding["segment"] for finding in found(*paths)] == [3]
    assert fixed(*paths).decode() == target.format("Elle", "cassée")


def tmx(*units, encoding="UTF-8"):
    body = "".join(
        f'<tu><tuv xml:lang="EN-US"><seg>{source}</seg></tuv>'
        f'<tuv xml:lang="fr-FR"><seg>{target}</seg></tuv></tu>\n'
        for source, target in units
    )
    text = f'<?xml version="1.0" encoding="{encoding}"?>\n<tmx><body>{body}</body></tmx>'
    return text.encode(encoding)


def test_tmx_in_utf_16(cli, fixed, tmp_path):
    source, path = "I found the key. It is broken.", tmp_path / "memory.tmx"
    path.write_bytes(tmx((source, "J'ai trouvé la clé. Il est cassé."), encoding="UTF-16"))
    assert fixed(path) == tmx((source, "J'ai trouvé la clé. Elle est cassée."), encoding="UTF-16")
    assert "Elle est cassée." in cli("fix", path, "--diff").out


def test_context_stays_inside_a_unit_unless_asked(found, tmp_path):
    path = tmp_path / "memory.tmx"
    path.write_bytes(
        tmx(("I found the key.", "J'ai trouvé la clé."), ("It is broken.", "Il est cassé."))
    )
    assert found(path) == []
    assert [finding["segment"] for finding in found(path, "--in-order")] == [2]


def test_inline_elements(fixed, tmp_path):
    text = (
        '<xliff version="1.2"><file source-language="en" target-language="fr"><body><trans-unit>'
        '<source>Look at the door. <g id="1">It</g> is <x id="2"/>open.</source>'
        '<target>Regardez la porte. <g id="1">{}</g> est <x id="2"/>{}.</target>'
        "</trans-unit></body></file></xliff>"
    )
    path = tmp_path / "app.xlf"
    path.write_text(text.format("Il", "ouvert"))
    assert fixed(path).decode() == text.format("Elle", "ouverte")


def test_plural_forms(fixed, tmp_path):
    text = (
        'msgid "I found the key. It is broken."\n'
        'msgid_plural "I found the lamps. They are broken."\n'
        'msgstr[0] "J\'ai trouvé la clé. {} est {}."\n'
        'msgstr[1] "J\'ai trouvé les lampes. {}s sont {}s."\n'
    )
    path = tmp_path / "app.po"
    path.write_text(text.format(*["Il", "cassé"] * 2))
    assert fixed(path).decode() == text.format(*["Elle", "cassée"] * 2)
