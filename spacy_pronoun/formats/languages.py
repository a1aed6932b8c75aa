"""Tells when segments are clearly not in the languages that they are taken for.

Only positive evidence counts, so a short or terse text in the right languages always passes.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..util.words import normalize
from .records import Segment

SAMPLE = 300
"""So many segments are plenty to judge a file by."""


class _Language(NamedTuple):
    name: str
    words: str
    """Frequent words. One that English or French also has is listed there too, or not at all."""


_LANGUAGES = {
    "en": _Language(
        "English",
        "the of and to is it that you this was were for with are be have has not they we he she "
        "i in my his her their its will would can should from at by what there been does do "
        "who him them your our all how when which could about if up out an some get "
        "but don' it' that' i' you' they' we'",
    ),
    "fr": _Language(
        "French",
        "le la les de des du un une et est il elle ils elles je tu nous vous que qui ne pas ce "
        "cette dans pour sur avec sont au aux à en se été être était l' d' j' n' c' qu' s' mais "
        "me te non",
    ),
    "de": _Language(
        "German",
        "der die das den dem des und ist nicht ich sie er es wir ein eine einen zu mit sich auf "
        "für von habe haben sind wird werden auch aber dass in was du wurde im",
    ),
    "es": _Language(
        "Spanish",
        "el la los las de del un una que en es está están por con para su al lo pero se como muy",
    ),
    "it": _Language(
        "Italian",
        "il la le gli di che è non un una per con del della sono ho ha si in i questo anche l'",
    ),
    "pt": _Language(
        "Portuguese", "o os de da do que é não um uma para com em está ele ela eu se você são"
    ),
    "nl": _Language(
        "Dutch", "de het een en van is dat niet ik hij zij ze zijn op te met voor heb in we was"
    ),
}
_WORDS = {code: frozenset(language.words.split()) for code, language in _LANGUAGES.items()}
_WORD = re.compile(r"[^\W\d_]+'?")
_NOT_LATIN = re.compile(r"[^\W\d_\0-\u036f\u1e00-\u1eff]")
_FOREIGN = re.compile(r"[áãäåíìñóòõöøßúý\u0100-\u0151\u0154-\u024f]")
"""Letters of neither English nor French."""


class Mismatch(NamedTuple):
    cause: str
    in_source: bool = False


def find_mismatch(segments: Sequence[Segment], source: str, target: str) -> Mismatch | None:
    """Say which side is in another language, if one is. Untranslated segments do not count."""
    translated = [segment for segment in segments if not is_unchanged(segment)]
    sources = count_words(" ".join(segment.source for segment in translated))
    targets = count_words(" ".join(segment.target for segment in translated))
    seen = (
        _other_language(sources, source, targets, target),
        _other_language(targets, target, sources, source),
    )
    if seen == (language_name(target), language_name(source)):
        return Mismatch(
            f"the sides are swapped: the source is {seen[0]} and the translation {seen[1]}"
        )
    if seen[1]:
        return Mismatch(f"the translation is in {seen[1]}, not {language_name(target)}")
    if seen[0]:
        return Mismatch(f"the source is in {seen[0]}, not {language_name(source)}", in_source=True)
    return None


def is_unchanged(segment: Segment) -> bool:
    return segment.source.strip() == segment.target.strip()


def is_copy(segment: Segment, language: str, at_least: int = 1) -> bool:
    return is_unchanged(segment) and _hits(count_words(segment.source), language) >= at_least


def language_name(code: str) -> str:
    return _LANGUAGES[code].name if code in _LANGUAGES else code


def count_words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(" ".join(map(normalize, text.split()))))


def _hits(words: Counter[str], language: str, unless: str | None = None) -> int:
    own = _WORDS.get(language, frozenset()) - _WORDS.get(unless or "", frozenset())
    return sum(words[word] for word in own)


def _other_language(
    words: Counter[str], expected: str, opposite: Counter[str], opposite_language: str
) -> str | None:
    """Name the language that one side is in, if it is clearly not the expected one."""
    if expected not in _WORDS:
        return None
    rival = max(_WORDS, key=lambda code: (_hits(words, code, expected), _hits(words, code)))
    evidence = _hits(words, rival, expected)
    varied = len(words.keys() & _WORDS[rival] - _WORDS[expected]) > 1
    if varied and evidence >= words.total() / 12 and evidence > 3 * _hits(words, expected, rival):
        return language_name(rival)
    letters = "".join(words.elements())
    if len(_NOT_LATIN.findall(letters)) > len(letters) / 2:
        return "another script"
    hits = _hits(words, expected)
    foreign = sum(bool(_FOREIGN.search(word)) for word in words.keys() - opposite.keys())
    if expected in ("en", "fr") and foreign >= max(2, len(words) / 10, 2 * hits):
        return "another language"
    # Prose has many of its frequent words on both sides; menus and glossaries do not.
    prose = _hits(opposite, opposite_language)
    variety = len(opposite.keys() & _WORDS.get(opposite_language, ()))
    if words and variety >= 12 and prose > opposite.total() / 4 and hits <= prose / 10:
        return "another language"
    return None
