"""Change the gender of a French adjective or participle, by analogy with attested pairs."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from ... import analogy
from ...bundled import BUNDLED
from ...util.errors import InputError
from ...util.files import read_lines
from ...util.outputs import write_text

TABLE = BUNDLED / "inflections" / "fr.tsv.gz"
HEADER = "spacy-pronoun inflections"
VERSION = 1

Pair = tuple[str, str]
"""A masculine form and its feminine. They are equal for a word such as `rouge`."""

_INVARIABLE = frozenset(["orange", "marron", "chic", "cool", "ok", "debout", "ensemble"])
_MODELS = 7
_CONSENSUS = 5
_LONGEST_ENDING = 6


class Inflections:
    """Attested pairs in the singular, and the other attested word forms."""

    def __init__(self, pairs: Iterable[Pair], forms: Iterable[str]) -> None:
        self.pairs = list(pairs)
        self.forms = set(forms).union(*self.pairs)
        self._pair_of = {form: pair for pair in reversed(self.pairs) for form in pair}

    def knows(self, word: str, plural: bool) -> bool:
        """Whether this is an attested adjective or participle of that number."""
        return any(form in self._pair_of for form in self._singulars(word, plural))

    def genders(self, word: str, plural: bool) -> Pair | None:
        """Return both forms of a word of either gender, or None if they are in doubt."""
        prefix, hyphen, last = word.rpartition("-")
        if hyphen and not self.knows(word, plural):
            first = self._pair_of.get(prefix.removesuffix("s"), ("", ""))
            pair = self.genders(last, plural) if first[0] == first[1] else None
            return pair and (f"{prefix}-{pair[0]}", f"{prefix}-{pair[1]}")
        singulars = self._singulars(word, plural)
        known = (self._pair_of[form] for form in singulars if form in self._pair_of)
        pair = next(known, None) or self._by_analogy(singulars[0])
        if pair is None or not (plural and word.endswith(("s", "x"))):
            return pair
        if pair[0] == pair[1]:
            return word, word
        return word if word != pair[1] + "s" else self._plural(pair[0]), pair[1] + "s"

    def in_number(self, word: str, was_plural: bool, plural: bool) -> Pair | None:
        """Return both genders of an attested word in another number, or None if it is unknown."""
        if word in _INVARIABLE:
            return word, word
        known = (self._pair_of.get(form) for form in self._singulars(word, was_plural))
        pair = next(filter(None, known), None)
        if pair is None and word.rstrip("s").endswith(("é", "ée", "able", "ible", "ique")):
            pair = self._by_analogy(word.removesuffix("s"))
        if pair is None or "-" in word or (pair[0] == pair[1] and not pair[0].endswith("e")):
            return None
        return (self._plural(pair[0]), pair[1] + "s") if plural else pair

    def _singulars(self, word: str, plural: bool) -> list[str]:
        """Return the forms that the word may have in the singular, the likeliest first."""
        if not plural:
            return [word]
        if word == "dus":
            return ["dû"]
        if word.endswith("aux"):
            return [word[:-1] if word.endswith("eaux") else word[:-2] + "l", word]
        # `inclus` is its own singular, even though some people write `inclu`.
        if not word.endswith("s") or self._pair_of.get(word) == (word, word + "e"):
            return [word]
        return [word[:-1], word]

    def _by_analogy(self, word: str) -> Pair | None:
        """Solve grand : grande :: word : x with the pairs that end most like the word.

        A majority of the models must give one solution: a large majority, if it is not attested.
        """
        feminine = word.endswith("e")
        endings = (word[-length:] for length in range(_LONGEST_ENDING, 0, -1))
        groups = (self._by_ending.get(ending, []) for ending in endings)
        models = next((group for group in groups if len(group) >= _MODELS), [])[:_MODELS]
        equations = [(pair[feminine], pair[not feminine], word) for pair in models]
        solutions = [found[0] for found in analogy.solve_batch(equations, n=1) if found]
        common = [other for other in solutions if solutions.count(other) > _MODELS / 2]
        if not common or (len(common) < _CONSENSUS and common[0] not in self.forms):
            return None
        return (common[0], word) if feminine else (word, common[0])

    @cached_property
    def _by_ending(self) -> dict[str, list[Pair]]:
        index = defaultdict(list)
        for pair in self.pairs:
            for form in set(pair):
                for length in range(1, min(len(form), _LONGEST_ENDING) + 1):
                    index[form[-length:]].append(pair)
        return index

    def _plural(self, masculine: str) -> str:
        if masculine.endswith(("s", "x")):
            return masculine
        if masculine.endswith("al"):
            irregular = masculine[:-1] + "ux"
            if irregular in self.forms or masculine + "s" not in self.forms:
                return irregular
        return masculine.replace("dû", "du") + ("x" if masculine.endswith("eau") else "s")

    def save(self, path: Path) -> None:
        """Write the pairs, a line each, and then the other forms."""
        with write_text(path) as file:
            file.write(f"{HEADER}\t{VERSION}\n")
            file.writelines(f"{masculine}\t{feminine}\n" for masculine, feminine in self.pairs)
            file.writelines(f"{form}\n" for form in sorted(self.forms - self._pair_of.keys()))


@cache
def load_inflections(path: Path = TABLE) -> Inflections:
    rows = [line.split("\t") for line in read_lines(path)]
    if rows[:1] != [[HEADER, str(VERSION)]]:
        raise InputError(f"not an inflection table of format {VERSION}", path, 1)
    return Inflections(
        [(row[0], row[1]) for row in rows[1:] if len(row) == 2],
        [row[0] for row in rows if len(row) == 1],
    )
