"""Find the nouns and names of a French sentence, with their determiners.

The tagger is trusted only so far. After a determiner, the lexicon can make a noun of what it took
for a verb or an adjective; without one, a noun must not look like a verb or an adjective.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from . import function_words as fr
from . import noun_classes as nouns
from .inflection import load_inflections
from .lexicon import noun_agreements
from .pronouns import is_object
from .sentences import UNSEEN, Sentence, Word
from .wordlists import words

_LONGEST_TITLE = 8
_LONGEST_COMPOUND = 6
_NEVER_NOUNS = fr.PREPOSITIONS - {"vers"} | words(
    """qui que qu' quoi dont où et ou mais ne n' plus moins très des du au aux ci là il elle ils
    elles on je tu nous vous a y se s' peu un une uns unes sont soit oui non si ça cela"""
)
_BEFORE_VERBS = words("je j' tu il ils on ne n' se s' me m' te t' qui")
_CLOSED_CLASSES = words("ADP DET SCONJ CCONJ PRON AUX")
_DEGREES = words("plus moins très trop si tout")


@dataclass(slots=True)
class Head:
    """A noun or a name. Its numbers are indices into the sentence."""

    start: int
    noun: int
    end: int
    """The end of the phrase, after any name in apposition and the rest of a compound."""
    determiner: int | None = None
    is_name: bool = False


def find_heads(s: Sentence) -> Iterator[Head]:
    """Yield the nouns and names of a sentence, in order."""
    k = 0
    while k < len(s):
        word = s.words[k]
        if word.text in ("à", "au", "du", "en", "par", "d'", "un") and _is_adverbial(s, k):
            k += 2
            continue
        if word.text == '"':
            head = _title(s, k)
        elif word.text in nouns.DETERMINERS or word.pos == "NUM":
            head = _after_determiner(s, k)
        elif word.text in nouns.PARTITIVES:
            head = _partitive(s, k)
        elif word.pos in ("NOUN", "PROPN", "X", UNSEEN) or word.last_token > word.token:
            head = _bare(s, k)
        else:
            head = None
        if head is None:
            k += 1
            continue
        # `une fois` and `chaque fois` say when, and no pronoun takes them up.
        if s[head.noun].text == "fois":
            k = head.noun + 1
            continue
        head.end = _phrase_end(s, head)
        yield head
        k = head.end


def is_adjective(word: Word) -> bool:
    """Whether the inflection table knows a word, in either number."""
    return load_inflections().knows(word.text, word.text.endswith(("s", "x")))


def noun_text(word: Word) -> str:
    """Return a noun without the `-ci` or `-là` of `cette page-ci`."""
    return word.text.removesuffix("-ci").removesuffix("-là")


def _is_noun(word: Word) -> bool:
    return word.text not in _NEVER_NOUNS and bool(noun_agreements(noun_text(word)))


def _is_adverbial(s: Sentence, k: int) -> bool:
    return bool(nouns.ADVERBIAL_NOUNS.fullmatch(s.phrase(k, k + 2)))


def _after_determiner(s: Sentence, start: int) -> Head | None:
    k = start
    if s[k].text in ("tout", "toute", "tous", "toutes"):
        k += s[k + 1].text in nouns.DETERMINERS
        if k == start and not s[k + 1].nominal:
            return None
    if partitive := _partitive(s, k):
        return partitive
    determiner = k
    if is_object(s, k) or (s[k].text in ("ce", "leur") and _starts_verb(s, k + 1)):
        return None
    k += 1
    while _precedes_noun(s, k):
        k += 1
    word = s[k]
    if word.text in _NEVER_NOUNS or not (word.text[:1].isalpha() or word.pos == UNSEEN):
        return None
    if not (word.nominal or word.pos == UNSEEN):
        # `certains` and numbers also stand alone, and are then followed by their verb.
        stands_alone = s[determiner].pos in ("NUM", "PRON") and s[determiner].text not in fr.OBJECTS
        if stands_alone and (word.verbal or not _is_noun(word)):
            return None
        if word.pos in _CLOSED_CLASSES and not _is_noun(word):
            return None
    return Head(start, k, k + 1, determiner, _is_name(s, k, determined=True))


def _partitive(s: Sentence, start: int) -> Head | None:
    """Read the `l'un` of `l'un des fichiers`, or the `chacune` of `chacune de ces pages`."""
    k = start + (s[start].text == "l'")
    if s[k].text in nouns.PARTITIVES and s[k + 1].text in ("des", "de", "d'"):
        return Head(start, k, k + 1)
    return None


def _starts_verb(s: Sentence, k: int) -> bool:
    word = s[k]
    return word.text in fr.ETRE or word.text in fr.AVOIR or (word.verbal and not _is_noun(word))


def _precedes_noun(s: Sentence, k: int) -> bool:
    """Whether a word after a determiner is an adjective, number or quote before the noun."""
    word, after = s[k], s[k + 1]
    if word.text == '"' or word.pos == "NUM":
        return after.text[:1].isalpha() and after.text not in _NEVER_NOUNS
    if word.text in _DEGREES:
        return after.pos == "ADJ" or is_adjective(after)
    if nouns.PRENOMINAL.fullmatch(word.text):
        if after.nominal or after.pos in (UNSEEN, "NUM") or after.text == '"':
            return True
        if after.text in ("et", "ou") or nouns.PRENOMINAL.fullmatch(after.text):
            return after.pos == "ADJ" or (s[k + 2].pos == "ADJ" and s[k + 3].nominal)
        # `la nouvelle ferme` has a noun, and `ce dernier affiche` a verb.
        stands_alone = word.nominal or word.text.startswith(("derni", "premi", "second", "autre"))
        return _is_noun(after) and not (after.verbal and stands_alone) and after.pos != "AUX"
    if word.text in ("et", "ou"):
        return s[k - 1].pos == "ADJ" and after.pos == "ADJ"
    if word.pos == UNSEEN:
        return after.pos == "NOUN" and after.text.endswith("s")
    return word.pos == "ADJ" and after.nominal and not _is_noun(word) and is_adjective(word)


def _bare(s: Sentence, k: int) -> Head | None:
    """Read a noun or name that has no determiner."""
    word, before, after = s[k], s[k - 1], s[k + 1]
    if word.pos == UNSEEN:
        if after.pos == "NOUN" and after.text.endswith(("s", "x")) and _is_noun(after):
            return Head(k, k + 1, k + 2, determiner=k)
        return Head(k, k, k + 1, is_name=True)
    if word.text in _NEVER_NOUNS or word.text in fr.ADVERBS or not word.text[:1].isalpha():
        return None
    if word.pos not in ("NOUN", "PROPN", "X") and (word.verbal or not _is_noun(word)):
        return None
    if (before.text in _BEFORE_VERBS and not before.inverted) or word.text.endswith("ez"):
        return None
    if before.text in fr.OBJECTS and is_object(s, k - 1):
        return None
    opens = k == 0 or before.text in ("et", "puis", ",", ":", '"', "-")
    takes_object = after.text in nouns.DETERMINERS and after.text not in nouns.CONTRACTED
    if opens and takes_object and not is_object(s, k + 1) and word.text.endswith(("e", "t", "s")):
        return None
    if _is_name(s, k, determined=False):
        return Head(k, k, k + 1, is_name=True)
    describes = before.nominal or before.pos in ("AUX", "ADV", "ADJ") or before.text in fr.ETRE
    if describes and is_adjective(word) and not nouns.PRENOMINAL.fullmatch(before.text):
        return None
    start = k - bool(nouns.PRENOMINAL.fullmatch(before.text))
    return Head(start, k, k + 1)


def _is_name(s: Sentence, k: int, determined: bool) -> bool:
    """Whether a word is a name, an acronym or an identifier, whose gender no lexicon knows."""
    word = s[k]
    raw = word.raw
    if word.pos == UNSEEN or "_" in raw or any(map(str.isdigit, raw)):
        return True
    if _is_dot_in_name(s, k + 1) or s.text.startswith("()", word.end):
        return True
    known = _is_noun(word)
    if raw.isupper():
        shouted = any(s[j].raw.isupper() and s[j].raw[:2].isalpha() for j in (k - 1, k + 1))
        return not (shouted and known)
    if not raw.islower() and not raw[1:].islower() and not known:
        return True
    if determined:
        return raw[0].isupper() and not known
    # A common noun needs a determiner to be a subject.
    is_subject = s[k + 1].finite or s[k + 1].text in ("ne", "n'", "se", "s'")
    if is_subject and s[k - 1].pos not in ("ADP", "ADJ", "CCONJ", "DET"):
        return True
    if raw[0].isupper():
        return k > 0 or not known or word.pos == "PROPN"
    return not known and word.pos != "NOUN"


def _title(s: Sentence, k: int) -> Head | None:
    """Read a short text in quotes that is a title or a label, and not somebody's words."""
    if s[k].raw in "»”" or (s[k].raw == '"' and s[k].end != s[k + 1].start):
        return None
    for end in range(k + 1, min(k + _LONGEST_TITLE + 2, len(s))):
        word = s[end]
        if word.text == '"':
            return Head(k, k + 1, end + 1, is_name=True) if end > k + 1 else None
        if word.text in fr.SUBJECTS or word.text in ("!", "?") or (word.finite and end > k + 1):
            return None
    return None


def _phrase_end(s: Sentence, head: Head) -> int:
    """Take in the rest of a compound, and names or nouns in apposition: `le fichier source`."""
    k = head.end
    if s[k].text in ("de", "d'", "à", "au", "aux", "en") and not head.is_name:
        compound = nouns.COMPOUNDS.match(s.phrase(head.noun, head.noun + _LONGEST_COMPOUND))
        k = head.noun + compound[0].count(" ") if compound else k
    if s[head.start].text == '"':
        return k
    while True:
        word = s[k]
        if word.text == '"' and (title := _title(s, k)):
            k = title.end
        elif (word.pos == UNSEEN and not head.is_name and not s[k + 1].nominal) or (
            word.nominal and word.text not in _NEVER_NOUNS and word.text not in nouns.DETERMINERS
        ):
            k += 1
        elif _is_dot_in_name(s, k):
            k += 2
        else:
            return k


def _is_in_apposition(s: Sentence, k: int, head: Head) -> bool:
    word = s[k]
    if word.pos == UNSEEN:
        return not head.is_name and not s[k + 1].nominal
    return word.nominal and word.text not in _NEVER_NOUNS and word.text not in nouns.DETERMINERS


def _is_dot_in_name(s: Sentence, k: int) -> bool:
    """Whether this is the dot of `setup.py`."""
    return s[k].text == "." and s[k + 1].text.isalnum() and s[k + 1].start == s[k - 1].end + 1
