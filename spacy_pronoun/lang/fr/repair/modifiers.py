"""Recognise the small parts of a predicate: adverbs, floating words and adjectives."""

from .. import function_words as fr
from ..impersonal import starts_infinitive
from ..inflection import load_inflections
from ..sentences import Sentence

_LONGEST_PHRASE = 6


class ModifierReader:
    """A sentence as one subject sees it, and the indices of the words that agree with it.

    Nothing here looks at the subject's gender.
    """

    def __init__(self, sentence: Sentence, plural: bool) -> None:
        self.s = sentence
        self.plural = plural
        self.agreeing: set[int] = set()
        self.doubtful: set[int] = set()
        """Words that may agree with the subject or with something else."""
        self.masculine: set[int] = set()
        """Participles that should not agree, though writers often make them."""
        self.verbs: set[int] = set()
        """Finite verbs, which agree in number only."""
        self.fixed_number: set[int] = set()
        """Words that rule out a change of number, such as the noun of `il est médecin`."""
        self.clause = range(0)
        """The subject's own verb group, whose objects are other things."""
        self.pronoun = -1
        self.auxiliary = ""
        """That of the last verb group: "être", "avoir" or none."""
        self.has_object = False

    def skip_adverbs(self, k: int) -> int:
        """Pass over adverbs, and over the floating words that stand among them."""
        s = self.s
        while True:
            word = s[k]
            if phrase := fr.ADVERBIALS.match(s.phrase(k, k + _LONGEST_PHRASE)):
                k += phrase[0].count(" ")
            elif length := self.floating(k):
                k += length
            elif (
                word.text in fr.ADVERBS
                or (word.pos == "ADV" and not self._knows(k) and word.text not in fr.NEGATION)
                or (word.text in ("tout", "toute", "fort", "fin") and self.is_adjective(k + 1))
                or (word.text == "tout" and s[k + 1].pos == "ADV")
            ):
                k += 1
            else:
                return k

    def floating(self, k: int) -> int:
        """Take a word such as `tous` or `lui-même`. Return the length of its phrase, or 0."""
        s = self.s
        word, after = s[k].text, s[k + 1].text
        stressed = ("eux", "elles") if self.plural else ("lui", "elle")
        commas = s[k - 1].text == "," and after == ","
        if word.startswith(stressed) and "-même" in word:
            taken, length = [k], 1
        elif word in stressed and s[k - 1].text not in fr.PREPOSITIONS:
            taken, length = [k], int(commas or after in ("aussi", "non", "seul", "seule"))
        elif word in stressed:
            taken, length = [k], int(s[k - 1].text in ("entre", "chez") and s[k - 2].text != "d'")
        elif not self.plural or self.has_object:
            return 0
        elif word in ("tous", "toutes"):
            counted = s[k + 2].text in ("deux", "trois", "quatre", "cinq") and not s[k + 3].nominal
            alone = after not in fr.AFTER_TOUS
            alone &= s[k - 1].text not in fr.PREPOSITIONS
            taken, length = [k], 3 if counted and after == "les" else int(alone)
            length += after in ("deux", "trois") or (length > 0 and after == "ensemble")
        elif word in ("chacun", "chacune") and s[k - 1].text not in fr.PREPOSITIONS:
            taken, length = [k], int(after not in ("de", "des") and s[k + 2].text != "entre")
        elif word in ("un", "une", "uns", "unes") and s[k - 1].text in ("l'", "les"):
            taken, length = [k], int("autre" in s.phrase(k + 1, k + 6))
        elif word in ("un", "une") and after in ("par", "à") and s[k + 2].text == word:
            taken, length = [k, k + 2], 3
        else:
            return 0
        self.agreeing.update(taken if length else ())
        return length

    def is_adjective(self, k: int) -> bool:
        """Whether the word can be an adjective or participle of the subject's number."""
        word = self.s[k]
        if word.text in fr.NOT_ADJECTIVES or not word.text[:1].isalpha():
            return False
        if self._knows(k):
            return word.pos != "PROPN" or word.raw.isupper() or word.raw.islower()
        if word.text.endswith(("ez", "-moi", "-toi", "-le", "-la", "-les", "'", "hui")):
            return False
        return word.pos == "ADJ" or word.participle or word.text.endswith(("é", "ée", "és", "ées"))

    def is_detached(self, k: int) -> bool:
        """Whether the word, after a comma or conjunction, is an adjective with no noun."""
        word, after = self.s[k], self.s[k + 1]
        if not self.is_adjective(k) or self.is_attributive(k):
            return False
        if self.plural != word.text.endswith(("s", "x")) and (self.plural or not self._knows(k)):
            return False
        takes_object = after.pos == "DET" and not self._is_time(k + 1)
        if word.finite or word.nominal:
            return self._knows(k) and not word.finite and not takes_object and not after.finite
        return word.participle or (word.pos != "ADP" and "Tense=Pres" not in word.morph)

    def _knows(self, k: int) -> bool:
        return load_inflections().knows(self.s[k].text, self.plural)

    def _is_mistagged(self, k: int) -> bool:
        """After a copula, a rare word that ends like an adjective is one, whatever its tag."""
        word = self.s[k]
        open_class = word.pos in ("NOUN", "VERB", "PROPN") and not word.raw.istitle()
        return open_class and bool(fr.ADJECTIVE_LIKE.fullmatch(word.text))

    def is_attributive(self, k: int) -> bool:
        return self.s[k + 1].pos == "NOUN" and not self.s[k].participle and not self._knows(k + 1)

    def _is_depictive(self, k: int) -> bool:
        word = self.s[k]
        adverbial = word.text in fr.ADVERBIAL_ADJECTIVES
        return self.is_detached(k) and not adverbial and (not word.nominal or "seul" in word.text)

    def _is_time(self, k: int) -> bool:
        return any(fr.TIMES.fullmatch(self.s[k + step].text) for step in (1, 2))

    def _is_infinitive(self, k: int) -> bool:
        return starts_infinitive(self.s, k)
