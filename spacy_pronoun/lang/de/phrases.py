"""Reads the noun phrases of a clause, and the cases and genders that each can have."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ...formats.records import NAME_PLACEHOLDER, PLACEHOLDER
from . import declension as d
from .declension import ALL_CELLS, DETERMINERS, PLURAL_CELLS, Cells
from .lexicon import UNKNOWN, Noun, look_up
from .sentences import QUOTES, Clause, Word

Evidence = Literal["glossary", "text", "lexicon", "ending", "none"]

_NOUN_TAGS = ("NOUN", "PROPN")
_FUNCTION_TAGS = ("PRON", "DET", "ADP", "CCONJ", "SCONJ", "AUX")
_AMOUNTS = frozenset("paar wenig bisschen bißchen".split())
"""The "ein" before these words does not belong to the noun."""
_PLURAL_ENDINGS = ("s", "e", "n", "en")
_SHORTEST_GLOSSARY_PART = 4
_MOST_MODIFIERS = 12
_LONGER_THAN_NAMES = 12
_ADJECTIVE = re.compile(r"(ig|lich|isch|bar|los|haft|iv|ell|end|iert|nnt)e[mnrs]?$")


@dataclass(slots=True)
class Phrase:
    """A noun or a name, with the words that belong to it."""

    first: Word
    head: Word
    last: Word
    """The head, or a name that follows it, as in "die Datei README"."""
    cells: Cells
    evidence: Evidence
    is_name: bool
    description: str
    """The head's letters in the lexicon."""
    is_prepositional: bool

    def can_be(self, case: str) -> bool:
        return any(cell.case == case for cell in self.cells)


def read_phrases(clause: Clause, glossary: Mapping[str, str]) -> list[Phrase]:
    """Return a clause's noun phrases.

    clause: The clause.
    glossary: A project's own gender for some words, which are keyed in lower case.
    RETURNS: The phrases in order.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> [sentence] = read_sentences(load("en-de")("Ich sehe den Filter."))
    >>> [phrase] = read_phrases(sentence.clauses[0], {})
    >>> sorted(phrase.cells)
    [Cell(case='Acc', column='Masc')]
    """
    phrases: list[Phrase] = []
    for word in clause.words:
        if not is_nominal(word) or _is_first_part(word):
            continue
        is_name = _is_name(word)
        if is_name and phrases and _skip_quotes(word.before) is phrases[-1].last:
            phrases[-1].last = word
            continue
        phrase = _read_phrase(word, is_name, clause, glossary)
        if phrases and phrases[-1].head.token >= phrase.first.token:
            phrases.pop()  # It was the name in "der Debian Installer".
        phrases.append(phrase)
    return phrases


def is_nominal(word: Word) -> bool:
    """Tell whether a word is a noun, a name or a placeholder.

    word: The word.
    RETURNS: The answer. Inside a sentence a capital letter counts for more than the tag.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> [sentence] = read_sentences(load("en-de")("Speichern Sie vor dem Beenden."))
    >>> [word.text for word in sentence.words if is_nominal(word)]
    ['Beenden']
    """
    text = word.text
    if text.islower():
        is_foreign = word.pos in ("PROPN", "X") and word.norm not in DETERMINERS
        return is_foreign or _has_placeholder(text)
    if _has_placeholder(text):
        return True
    if text[:1].islower() and text.endswith("."):
        return False  # An abbreviation such as "z.B."
    if not any(map(str.isupper, text)) or word.norm in ("sie", "ihnen", "du", "dir", "dich"):
        return False
    if word.pos in _NOUN_TAGS or word.pos == "X":
        return word.norm not in DETERMINERS and not _is_opening_adjective(word)
    is_adjective = word.pos == "ADJ" and word.after.pos in _NOUN_TAGS
    return not (word.may_open_sentence or is_adjective or word.pos in _FUNCTION_TAGS)


def _is_opening_adjective(word: Word) -> bool:
    """Whether a word that was tagged as a noun is the adjective in "Ungültiges Zeichen"."""
    is_placed = word.after.pos == "NOUN" and word.may_open_sentence
    return is_placed and _ADJECTIVE.search(word.norm) is not None


def _has_placeholder(text: str) -> bool:
    return PLACEHOLDER in text or NAME_PLACEHOLDER in text


def _is_first_part(word: Word) -> bool:
    """Whether a word only starts a compound, as in "Ein- und Ausgabe"."""
    hyphen = word.after
    return word.text.endswith("-") or (hyphen.text.startswith("-") and hyphen.start == word.end)


def _is_name(word: Word) -> bool:
    """Whether a word is a name, an acronym, an identifier, a placeholder or a quoted label."""
    last = word.text.rpartition("-")[2]
    if not (last.isalpha() and last.istitle()):
        return not (word.text[0].isupper() and word.text[1:].islower() and "-" in word.text)
    before = _skip_quotes(word.before)
    is_modified = before.norm in DETERMINERS or before.pos == "ADJ"
    if word.before.norm in QUOTES and word.after.norm in QUOTES and not is_modified:
        return True
    if word.pos in ("PROPN", "X"):
        is_compound = last != word.text or len(last) >= _LONGER_THAN_NAMES
        following = word.after.after if word.after.norm in QUOTES else word.after
        is_used_as_noun = is_modified or is_compound or _has_placeholder(following.text)
        return not (is_used_as_noun and look_up(word.norm).evidence == "lexicon")
    return False


def _skip_quotes(word: Word) -> Word:
    return word.before if word.norm in QUOTES else word


def _read_phrase(head: Word, is_name: bool, clause: Clause, glossary: Mapping[str, str]) -> Phrase:
    noun = UNKNOWN if is_name else look_up(head.norm)
    first, determiner, adjectives = _find_modifiers(head, noun)
    if determiner is not None and _is_relative(determiner, clause):
        first, determiner = determiner.after, None
    outside = _skip_quotes(first.before)
    shown = _shown_cells(determiner, adjectives, outside)
    cells, evidence = _combine(noun, shown, determiner)
    is_contracted = determiner is not None and determiner.norm in d.CONTRACTIONS
    if not is_contracted:
        cells = cells & _cases_after(outside) or cells
    # A sentence seldom opens with a dative: "Der NetworkManager" is masculine.
    if determiner is not None and determiner.norm == "der" and not outside.text:
        cells = cells & d.cells("Nom") or cells | d.cells("Nom", "Masc")
    if not is_name:
        cells = cells - _missing_endings(head.norm) or cells
    if head.after.text == "(" and head.after.start == head.end:
        cells |= PLURAL_CELLS  # As in "Datei(en)".
    if glossary and (own := _glossary_cells(head.norm, glossary, cells, noun)):
        cells, evidence = own, "glossary"
    is_prepositional = is_contracted or outside.pos == "ADP" or outside.norm in d.PREPOSITIONS
    return Phrase(first, head, head, cells, evidence, is_name, noun.description, is_prepositional)


def _find_modifiers(head: Word, noun: Noun) -> tuple[Word, Word | None, list[Word]]:
    """Walk back from a noun. Return its phrase's first word, its determiner and its adjectives."""
    first = head
    adjectives: list[Word] = []
    word = head.before
    for _ in range(_MOST_MODIFIERS):
        if word.norm in DETERMINERS and not word.is_verb:
            return word, word, adjectives
        if word.norm in _AMOUNTS or word.norm in ("dessen", "deren"):
            return word, None, adjectives
        is_compounded = _is_first_part(word) and word.pos != "PUNCT"
        if is_compounded or word.pos == "NUM" or _is_open_compound(word, noun):
            first = word
        elif word.pos in ("ADJ", "DET") and not is_nominal(word):
            first = word
            adjectives.append(word)
        elif not (word.norm in QUOTES or _is_between_modifiers(word, bool(adjectives))):
            break
        word = word.before
    return first, None, adjectives


def _is_open_compound(word: Word, noun: Noun) -> bool:
    """Whether a name stands between a noun and its determiner, as in "der Debian Installer"."""
    if noun.evidence != "lexicon" or word.before.norm not in DETERMINERS:
        return False
    agrees = not DETERMINERS[word.before.norm].isdisjoint(noun.declined)
    return agrees and is_nominal(word) and _is_name(word)


def _is_between_modifiers(word: Word, before_adjective: bool) -> bool:
    if word.text == "-":
        return word.before.end == word.start
    if word.norm in ("und", "oder", ","):
        return word.before.text.endswith("-") or (before_adjective and word.before.pos == "ADJ")
    return before_adjective and (word.pos == "ADV" or word.norm == "nicht")


def _is_relative(determiner: Word, clause: Clause) -> bool:
    """Whether what looks like an article is the pronoun in "ein Programm, das Fenster öffnet"."""
    before = determiner.before
    if before.norm in d.PREPOSITIONS:
        before = before.before
    if determiner.norm not in d.ARTICLES or before.text != ",":
        return False
    return clause.is_verb_final and not clause.is_zu_infinitive


def _shown_cells(determiner: Word | None, adjectives: list[Word], outside: Word) -> Cells:
    """Return the cells that the determiner and the adjectives leave open."""
    shown = ALL_CELLS if determiner is None else DETERMINERS[determiner.norm]
    for adjective in adjectives:
        if ending := d.adjective_ending(adjective.norm):
            fitting = d.STRONG[ending]
            # In "das vom Benutzer gewählte Thema", the determiner stands further back.
            if determiner is not None or outside.pos not in ("", "ADP", "VERB", "AUX"):
                fitting |= d.WEAK.get(ending, frozenset())
            shown = shown & fitting or shown
    return shown


def _combine(noun: Noun, shown: Cells, determiner: Word | None) -> tuple[Cells, Evidence]:
    """Join what the noun says to what the words before it say."""
    if shown == ALL_CELLS:
        return noun.bare, noun.evidence
    if shared := shown & noun.declined:
        columns = {cell.column for cell in shared}
        if columns == {cell.column for cell in shown} or noun.evidence == "none":
            return shared, "text"
        return shared, noun.evidence
    if determiner is not None and determiner.norm in d.CONTRACTIONS:
        return shown, "text"
    # They contradict each other. Either may be wrong, so both are allowed.
    if determiner is not None and determiner.pos != "PRON":
        return shown | noun.bare, "none"
    return noun.bare, noun.evidence


def _cases_after(word: Word) -> Cells:
    """Return the cells that a phrase can be in after this word."""
    if word.norm in d.PREPOSITIONS:
        # "was für ein Tag" and "um den Wert zu ändern" do not have a preposition.
        return ALL_CELLS if word.norm in ("für", "um", "ohne") else d.PREPOSITIONS[word.norm]
    if word.pos in ("", "VERB", "AUX", "SCONJ") or (word.pos == "ADV" and word.before.is_verb):
        return ALL_CELLS - d.GENITIVES
    return ALL_CELLS


def _missing_endings(norm: str) -> Cells:
    """Return the cells in which a noun would need an ending that this one lacks."""
    if norm.endswith(("n", "s")):
        return frozenset()
    return d.MASCULINE_AND_NEUTER_GENITIVES | d.DATIVE_PLURAL


def _glossary_cells(norm: str, glossary: Mapping[str, str], cells: Cells, noun: Noun) -> Cells:
    """Return a phrase's cells by the glossary, or none if the glossary lacks the word.

    The glossary gives the gender. The number stays what the text and the lexicon made it.
    """
    last = norm.rpartition("-")[2]
    cuts = range(_SHORTEST_GLOSSARY_PART - 1, len(last) - _SHORTEST_GLOSSARY_PART + 1)
    plural = cells & PLURAL_CELLS
    for word in norm, last, *(last[cut:] for cut in cuts):
        for stem in word, *(word.removesuffix(ending) for ending in _PLURAL_ENDINGS):
            if stem not in glossary:
                continue
            if plural == cells:
                return plural
            cases = " ".join({cell.case for cell in cells})
            is_own_plural = noun is not UNKNOWN or norm.endswith(("er", "el", "en"))
            singular = d.cells(cases, glossary[stem])
            return singular | plural if stem != word or is_own_plural else singular
    return frozenset()
