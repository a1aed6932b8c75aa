"""Describes a slot by the words around it, on both sides of the translation.

The description is a fixed number of columns. Each holds two features, whose vectors are summed.
"""

from bisect import bisect_left
from functools import cached_property

from ...lang.en.clauses import AUXILIARIES, CLAUSE_OPENERS, CONTENT_TAGS
from ...pronouns.pairs import OTHER
from .sides import EDGE, Sides, gender_and_number

Column = tuple[str, str]

_LEFT, _RIGHT = 3, 10
"""How many words before and after the pronoun are read, on each side."""
_LONGEST_CLITIC = 2
_LONGEST_FUNCTION_WORD = 3
_VERB_REACH = 3
"""A subject's verb is looked for among this many words after it."""
_HEAD_REACH = 6
"""The same for the first content word after the source pronoun."""
_AGREEMENT_REACH = 8
"""The same for a word that agrees with the slot."""
_PRONOUN_LOOKBACK = 30
_HABIT_SIZE = 6
"""How many of the nearest interchangeable pronouns show the translator's habit."""


class Context:
    """Describes the slots of one document by their neighbours.

    sides: The document.
    blind: Show no word's gender, so that a wrong pronoun and its agreement cannot speak for it.
    """

    def __init__(self, sides: Sides, blind: bool) -> None:
        self.sides = sides
        self.blind = blind

    def columns(self, word: int, source: int) -> list[Column]:
        """Return the columns of the slot at a target word, whose source pronoun is `source`."""
        columns = self._target(word) + self._source(source)
        if self.blind:
            return columns
        return [*columns, self._agreeing_word(word), self._pronouns(word), self._register(word)]

    def _target(self, word: int) -> list[Column]:
        window = self.sides.target_window(word, _LEFT, _RIGHT)
        if self.blind:
            window = list(map(self.sides.pair.grammar.neutralize, window))
        before, itself, after = window[:_LEFT], window[_LEFT], window[_LEFT + 1 :]
        # Clitics may stand between a subject and its verb. They are told by being short.
        verb = next((i for i in range(_VERB_REACH) if self._may_be_verb(after[i])), 0)
        later = after[verb + 2 :]
        function_word = next((w for w in later if len(w) <= _LONGEST_FUNCTION_WORD), "")
        neighbours = (*before, *after[:5], after[verb])
        return [
            *((neighbour, f"end {neighbour[-3:]}") for neighbour in neighbours),
            (f"self {itself}", f"verb then {after[verb]} {function_word}"),
            (f"next {after[0]} {after[1]}", f"around {before[-1]} {after[0]}"),
            (f"verb {after[verb]} {after[verb + 1]}", f"last {before[-2]} {before[-1]}"),
        ]

    def _may_be_verb(self, word: str) -> bool:
        return len(word) > _LONGEST_CLITIC or word in self.sides.pair.short_verbs

    def _source(self, source: int) -> list[Column]:
        sides = self.sides
        words = sides.source_window(sides.source_words, source, _LEFT, _RIGHT)
        tags = sides.source_window(sides.source_tags, source, _LEFT, _RIGHT)
        pronoun = _LEFT

        def is_content(i: int) -> bool:
            return tags[i].startswith(CONTENT_TAGS) and words[i] not in AUXILIARIES

        def run(values: list[str], first: int, last: int) -> str:
            return " ".join(values[pronoun + first : pronoun + last + 1])

        head = next(filter(is_content, range(pronoun + 1, pronoun + 1 + _HEAD_REACH)), pronoun)
        opener = next((i for i in range(head + 1, len(words)) if words[i] in CLAUSE_OPENERS), None)
        clause = "" if opener is None else f"{words[opener]} {min(opener - head, 3)}"
        return [
            *((f"source {words[i]}", f"tag {tags[i]}") for i in (*range(pronoun + 5), head)),
            (f"source next {run(words, 0, 2)}", f"source around {run(words, -1, 1)}"),
            (f"tags next {run(tags, 1, 3)}", f"tags around {run(tags, -2, 1)}"),
            (f"clause {tags[head]} {clause}", f"head {words[head]} {clause}"),
        ]

    def _agreeing_word(self, word: int) -> Column:
        """Describe the first adjective or participle after the slot, within its clause."""
        sides = self.sides
        after = sides.target_window(word, 0, _AGREEMENT_REACH)
        for i in range(1, len(after)):
            if after[i] == EDGE or sides.pos[word + i] in ("NOUN", "PUNCT", "SCONJ"):
                break
            morph = sides.morph[word + i]
            if sides.pos[word + i] == "ADJ" or "VerbForm=Part" in morph:
                kind = " ".join(gender_and_number(morph))
                return f"agrees {kind} {after[i][-2:]}", f"agrees after {after[i - 1]} {kind}"
        return "agrees", "agrees after"

    def _pronouns(self, word: int) -> Column:
        """Name the nearest pronouns with a gender before the slot and after it."""
        gendered = self.sides.pair.agreement
        before = self.sides.words[max(0, word - _PRONOUN_LOOKBACK) : word]
        after = self.sides.target_window(word, 0, _AGREEMENT_REACH)[1:]
        last = next((w for w in reversed(before) if w.lstrip("-") in gendered), "")
        following = next((w for w in after if w.partition("-")[0] in gendered), "")
        return f"pronoun before {last}", f"pronoun after {following}"

    def _register(self, word: int) -> Column:
        """Tell which of the classes that differ only in register this translator uses nearby."""
        place = bisect_left(self._variants, word)
        around = self._variants[max(0, place - _HABIT_SIZE) : place + _HABIT_SIZE]
        nearest = sorted(around, key=lambda i: abs(i - word))[:_HABIT_SIZE]
        used = [self.sides.pair.classify(self.sides.words[i]) for i in nearest]
        return f"register {' '.join(used[:2])}", f"habit {' '.join(sorted(used))}"

    @cached_property
    def _variants(self) -> list[int]:
        """The words of those classes, which are the ones that the coarse scores merge."""
        merges = [merge for merge in self.sides.pair.coarse.items() if OTHER not in merge]
        classes = {label for merge in merges for label in merge}
        return [i for i, word in enumerate(self.sides.words) if word in classes]
