"""A tagged Doc as sentences and clauses of plain words, which the rest of this folder reads.

There is no parser. German puts a comma between clauses, so punctuation and conjunctions find
them well enough.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise

from spacy.morphology import Morphology
from spacy.parts_of_speech import NAMES
from spacy.tokens import Doc

from ...bitext import Bitext
from ...util.sentences import sentence_starts
from ...util.words import normalize

CLITIC = "'s"
"""The short form of es, as in "geht's"."""
QUOTES = frozenset(['"', "'", "‚", "‹", "›", "`", "''", "``"])
COORDINATORS = frozenset("und oder aber sondern denn doch sowie bzw. beziehungsweise".split())
SUBORDINATORS = frozenset(
    """dass daß ob weil wenn falls sofern obwohl obgleich nachdem bevor ehe sobald solange sodass
    indem soweit wobei weshalb""".split()
)
_BREAKS = frozenset(", ; : – — -- ( ) [ ] |".split())
_OBJECT_PRONOUNS = frozenset("sie es ihn ihm mich mir dich dir uns euch".split())
_AFTER_ORDERS = frozenset(
    "die den das ein eine einen diese diesen deine deinen dein alle sicher dafür".split()
)
_CLITIC_HOSTS = ("VERB", "AUX", "PRON", "SCONJ")


@dataclass(slots=True, eq=False)
class Word:
    """A token that is not whitespace. A token such as "geht's" is two words."""

    token: int
    start: int
    """Its first character in `doc.text`."""
    text: str
    norm: str
    pos: str
    features: Mapping[str, str]
    before: "Word" = field(init=False, repr=False)
    after: "Word" = field(init=False, repr=False)
    """Its neighbours in the sentence, or EDGE."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_verb(self) -> bool:
        return self.pos in ("VERB", "AUX")

    @property
    def is_finite(self) -> bool:
        return self.is_verb and self.features.get("VerbForm") == "Fin"

    @property
    def may_open_sentence(self) -> bool:
        """Whether its place alone could explain a capital letter."""
        return self.before.text != "," and not self.before.text[-1:].isalpha()


EDGE = Word(-1, -1, "", "", "", {})
"""Stands before the first word of a sentence and after the last."""
EDGE.before = EDGE.after = EDGE


@dataclass(eq=False)
class Clause:
    """The words between two commas or conjunctions."""

    words: list[Word]
    """They start with the conjunction, if there is one."""
    previous: "Clause | None" = None
    following: "Clause | None" = None

    @cached_property
    def body(self) -> list[Word]:
        """The words without quotation marks, bullets and an opening "und", "oder" or "aber"."""
        words = [word for word in self.words if word.pos != "PUNCT" or word.text[0].isalnum()]
        return words[1:] if words and words[0].norm in COORDINATORS else words

    @cached_property
    def verbs(self) -> list[Word]:
        return [word for word in self.words if word.is_verb]

    @cached_property
    def norms(self) -> frozenset[str]:
        return frozenset(word.norm for word in self.words)

    @cached_property
    def is_zu_infinitive(self) -> bool:
        """Whether it is a clause such as "um sie zu öffnen", which has no subject."""
        if not self.verbs or any(verb.is_finite for verb in self.verbs[:-1]):
            return False
        last = self.verbs[-1]
        if last.before.norm == "zu" and last.norm.endswith("n"):
            return True
        return "zu" in last.norm[2:-4] and last.features.get("VerbForm") == "Inf"

    @cached_property
    def is_verb_final(self) -> bool:
        """Whether it has the word order of a subordinate clause."""
        if not self.verbs or not self.body or self.body[-1] is not self.verbs[-1]:
            return False
        if _subordinates(self.body[0]):
            return True
        return len(self.body) > 2 and not any(verb.is_finite for verb in self.verbs[:-1])

    @cached_property
    def verb(self) -> Word | None:
        """The verb that agrees with the subject, if the clause has one."""
        if self.is_zu_infinitive:
            return None
        finite = next((verb for verb in self.verbs if verb.is_finite), None)
        if self.is_verb_final and _subordinates(self.body[0]):
            # A plural verb at the end looks like an infinitive, and is often tagged as one.
            last = self.verbs[-1]
            is_participle = last.features.get("VerbForm") == "Part"
            return finite if is_participle and self.may_go_on else last
        return finite

    @property
    def runs_together(self) -> bool:
        """Whether a comma seems to be missing, so that this is really two clauses."""
        if sum(verb.is_finite for verb in self.verbs) > 1:
            return True
        if self.is_zu_infinitive and self.body[0].norm in SUBORDINATORS:
            return True
        return any(
            word.norm in ("während", "bis", "da", "damit") and word.after.norm in ("es", "sie")
            for word in self.body[1:]
        )

    @property
    def may_go_on(self) -> bool:
        """Whether its last verb may be the first of several, as in "geprüft und gelöscht wird"."""
        following = self.following
        if following is None or not following.body:
            return False
        return not (_subordinates(following.body[0]) or following.body[0].is_finite)


@dataclass(eq=False)
class Sentence:
    """A sentence. It never runs over the end of a segment."""

    words: list[Word]

    @cached_property
    def clauses(self) -> list[Clause]:
        clauses: list[Clause] = []
        for words in _cut_clauses(self.words):
            clause = Clause(words, previous=clauses[-1] if clauses else None)
            if clauses:
                clauses[-1].following = clause
            clauses.append(clause)
        return clauses


def read_sentences(doc: Doc, first: int = 0, last: int | None = None) -> list[Sentence]:
    """Return the sentences of a tagged Doc.

    doc: The Doc.
    first, last: Two tokens. Only their segments and those between them are read.
    RETURNS: The sentences in order.

    >>> import spacy
    >>> doc = spacy.blank("de")("Wie geht's? Gut.")
    >>> [[word.norm for word in sentence.words] for sentence in read_sentences(doc)]
    [['wie', 'geht', "'s", '?'], ['gut', '.']]
    """
    if not len(doc):
        return []
    bitext = Bitext.of(doc)
    starts = [0, len(doc)] if bitext is None else bitext.target_starts.tolist()
    start = starts[bisect_right(starts, first) - 1]
    end = len(doc) if last is None else starts[bisect_right(starts, last)]
    part = doc if (start, end) == (0, len(doc)) else doc[start:end]
    cuts = {start + cut for cut in sentence_starts(part)}
    cuts.update(cut for cut in starts if start <= cut <= end)
    rows = doc.to_array(["IDX", "ORTH", "POS", "MORPH"])
    sentences = (
        list(_read_words(doc, left, rows[left:right].tolist()))
        for left, right in pairwise(sorted(cuts))
    )
    return [Sentence(_link(words)) for words in sentences if words]


def _read_words(doc: Doc, first: int, rows: list[list[int]]) -> Iterator[Word]:
    """Yield the words of some tokens."""
    strings = doc.vocab.strings
    for token, (start, orth, pos_id, morph) in enumerate(rows, first):
        text = strings[orth]
        if text.isspace():
            continue
        norm, pos, features = normalize(text), NAMES[pos_id], _features(strings[morph])
        if norm.endswith(CLITIC) and norm != CLITIC and (text.islower() or pos in _CLITIC_HOSTS):
            if text.islower() and norm.endswith("t's"):
                pos, features = "VERB", {"VerbForm": "Fin"}  # The tagger has met few such words.
            yield Word(token, start, text[:-2], norm[:-2], pos, features)
            yield Word(token, start + len(text) - 2, text[-2:], CLITIC, "PRON", {})
        else:
            yield Word(token, start, text, norm, pos, features)


@cache
def _features(morph: str) -> Mapping[str, str]:
    return Morphology.feats_to_dict(morph)


def _link(words: list[Word]) -> list[Word]:
    """Tell each word its neighbours, and mend the tags that a capital letter misled."""
    for before, word, after in zip([EDGE, *words], words, [*words[1:], EDGE], strict=False):
        word.before, word.after = before, after
        if _is_order(word, words):
            word.pos, word.features = "VERB", {"VerbForm": "Fin"}
    return words


def _is_order(word: Word, sentence: list[Word]) -> bool:
    """Whether a word is the verb in "Speichern Sie", "Blende sie ein" or "Schicke die Waren"."""
    if word.after.text == "Sie" and word.is_verb:
        return word.norm.endswith("n")
    if word.pos not in ("NOUN", "PROPN", "ADJ") or not word.text.istitle():
        return False
    if not word.may_open_sentence:
        return False
    if word.after.text == "Sie":
        return word.norm.endswith(("en", "ern", "eln"))
    if word.after.text in _OBJECT_PRONOUNS:
        return True
    is_first = word is sentence[0]
    return is_first and word.norm.endswith(("e", "t")) and word.after.text in _AFTER_ORDERS


def _subordinates(word: Word) -> bool:
    """Whether a word at the start of a clause sends the verb to its end."""
    is_relative = word.features.get("PronType") in ("Rel", "Int") and word.before.text == ","
    return word.norm in SUBORDINATORS or word.pos == "SCONJ" or is_relative


def _cut_clauses(words: list[Word]) -> Iterator[list[Word]]:
    clause: list[Word] = []
    has_verb = False
    for word in words:
        is_break = word.text in _BREAKS or (word.text == "-" and word.before.end < word.start)
        if is_break and clause and not has_verb and _is_list_comma(word, clause):
            is_break = False
        opens = word.norm in SUBORDINATORS and word.before.norm not in COORDINATORS
        joins = has_verb and word.norm in COORDINATORS and _joins_clauses(word, clause)
        if clause and (is_break or opens or joins):
            yield clause
            clause, has_verb = [], False
        if not is_break:
            clause.append(word)
            has_verb |= word.is_verb
    if clause:
        yield clause


def _is_list_comma(comma: Word, clause: list[Word]) -> bool:
    """Whether a comma stands in a list, inside a clause that still waits for its verb."""
    goes_on = comma.after.pos in ("NOUN", "PROPN", "ADJ", "NUM", "X")
    return comma.text == "," and goes_on and _subordinates(clause[0])


def _joins_clauses(conjunction: Word, clause: list[Word]) -> bool:
    """Whether "und" or the like starts a clause, and does not just join two phrases."""
    if conjunction.norm in ("aber", "doch", "denn"):
        return False  # Without a comma before them, these are adverbs.
    is_complete = _subordinates(clause[0]) or not any(word.is_finite for word in clause)
    word = conjunction.after
    while word is not EDGE and word.text not in _BREAKS:
        if word.is_finite or (word.is_verb and (is_complete or conjunction.before.is_verb)):
            return True
        word = word.after
    return False
