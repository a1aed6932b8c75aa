"""What the words around a slot say: columns of two features each."""

from bisect import bisect_left
from functools import cached_property

from ...pronouns.pairs import OTHER
from .sides import EDGE, Sides, gender_and_number

Column = tuple[str, str]

_CONTENT_TAGS = ("JJ", "NN", "VB")
_LIGHT_VERBS = frozenset(
    "is 's are 're was were be been being has have had 've do does did".split()
)
_CLAUSE_OPENERS = frozenset("to that if whether how when for who which because".split())


class Context:
    """Describes slots by their neighbours.

    blind: Show no word's gender, so that a wrong pronoun and its agreement cannot speak for it.
    """

    def __init__(self, sides: Sides, blind: bool) -> None:
        self.sides = sides
        self.blind = blind

    def columns(self, word: int, source: int) -> list[Column]:
        columns = self._target(word) + self._source(source)
        return (
            columns if self.blind else [*columns, *self._gender_clues(word), self._register(word)]
        )

    def _target(self, word: int) -> list[Column]:
        window = self.sides.target_window(word, 3, 10)
        if self.blind:
            window = list(map(self.sides.pair.grammar.neutralize, window))
        before, itself, after = window[:3], window[3], window[4:]
        # Negation and object clitics stand between a subject and its verb, and are short.
        verb = next((i for i, w in enumerate(after[:3]) if len(w) > 2 or w == "a"), 0)
        # So are the words that open a complement: de, à, que.
        complement = next((w for w in after[verb + 2 :] if len(w) <= 3), "")
        return [
            *((w, f"end {w[-3:]}") for w in (*before, *after[:5], after[verb])),
            (f"self {itself}", f"verb then {after[verb]} {complement}"),
            (f"next {after[0]} {after[1]}", f"around {before[-1]} {after[0]}"),
            (f"verb {after[verb]} {after[verb + 1]}", f"last {before[-2]} {before[-1]}"),
        ]

    def _source(self, source: int) -> list[Column]:
        words = self.sides.source_window(self.sides.source_words, source, 3, 10)
        tags = self.sides.source_window(self.sides.source_tags, source, 3, 10)
        head = next(
            (
                i
                for i in range(4, 10)
                if tags[i][:2] in _CONTENT_TAGS and words[i] not in _LIGHT_VERBS
            ),
            3,
        )
        opener = next((i for i in range(head + 1, 14) if words[i] in _CLAUSE_OPENERS), head)
        clause = f"{words[opener]} {min(opener - head, 3)}" if opener > head else ""
        return [
            *((f"source {words[i]}", f"tag {tags[i]}") for i in (*range(8), head)),
            (f"source next {' '.join(words[3:6])}", f"source around {' '.join(words[2:5])}"),
            (f"tags next {' '.join(tags[4:7])}", f"tags around {' '.join(tags[1:5])}"),
            (f"clause {tags[head]} {clause}", f"head {words[head]} {clause}"),
        ]

    def _gender_clues(self, word: int) -> list[Column]:
        """The first adjective or participle after the slot, and the last pronoun before it."""
        sides = self.sides
        after = sides.target_window(word, 0, 8)
        agreeing = ("agrees", "agrees after")
        for i in range(1, after.index(EDGE) if EDGE in after else len(after)):
            pos, morph = sides.pos[word + i], sides.morph[word + i]
            if pos in ("NOUN", "PUNCT", "SCONJ"):
                break
            if pos == "ADJ" or "VerbForm=Part" in morph:
                kind = " ".join(gender_and_number(morph))
                agreeing = (f"agrees {kind} {after[i][-2:]}", f"agrees after {after[i - 1]} {kind}")
                break
        before = sides.words[max(0, word - 30) : word]
        last = next((w for w in reversed(before) if w.lstrip("-") in sides.pair.agreement), "")
        following = next((w for w in after[1:] if w.partition("-")[0] in sides.pair.agreement), "")
        return [agreeing, (f"pronoun before {last}", f"pronoun after {following}")]

    def _register(self, word: int) -> Column:
        """Which of two interchangeable classes, such as ça and cela, this translator uses."""
        place = bisect_left(self._variants, word)
        near = sorted(self._variants[max(0, place - 6) : place + 6], key=lambda i: abs(i - word))
        used = [self.sides.pair.classify(self.sides.words[i]) for i in near[:6]]
        return f"register {' '.join(used[:2])}", f"habit {' '.join(sorted(used))}"

    @cached_property
    def _variants(self) -> list[int]:
        pair = self.sides.pair
        merged = {label for merge in pair.coarse.items() if OTHER not in merge for label in merge}
        return [i for i, word in enumerate(self.sides.words) if word in merged]
