"""Find everything in a sentence that agrees with a subject pronoun."""

from ...grammar import Agreement
from .. import function_words as fr
from ..lexicon import noun_agreements
from ..pronouns import is_subject
from ..sentences import Sentence
from .modifiers import ModifierReader
from .predicates import PredicateReader

_QUEL = ("quel", "quelle", "quels", "quelles", "tel", "telle", "tels", "telles")
_BREAKS = (":", ";", '"')


class SubjectReader(PredicateReader):
    """The words, by index, that agree with the pronoun at `subject`, and those that may."""

    def __init__(self, sentence: Sentence, subject: int, plural: bool) -> None:
        super().__init__(sentence, plural)
        first = subject
        if sentence[subject].inverted:
            first -= 1
            while sentence[first - 1].text in fr.CLITICS:
                first -= 1
        self.subordinate = bool(fr.SUBORDINATORS.fullmatch(sentence[first - 1].text))
        self._read_before(first)
        end = self.verb_group(first if first < subject else subject + 1, finite=True)
        self.clause = range(first, end)
        self._read_after(end)

    def _read_before(self, first: int) -> None:
        """Read the phrases in front of the subject: Une fois ouvert, pour être lu, il..."""
        s = self.s
        before = first - 1 - (s[first - 1].text in ("qu'", "que"))
        if s[before].text in _QUEL:
            self.agreeing.add(before)
        elif s[before - 1].text in ("aussi", "si") and s[before - 2].text in ("", ",", "mais"):
            self.agreeing.update([before] * self.is_adjective(before))
        start = first
        while start and not self._ends_clause(start - 1):
            start -= 1
        if start and s[start - 1].text not in _BREAKS:
            start = next((k for k in range(start, first) if s[k].text == ","), first)
            sure = False
        else:
            sure = not self.subordinate
        first = max((k for k in range(start, first) if s[k].text in fr.LINKS), default=start)
        k = start
        while k < first:
            if k == start or s[k - 1].text in fr.LINKS:
                claimed = self._is_claimed(self._skip_openers(k), range(start, k))
                end = self._read_phrase(k, sure and not claimed, fronted=True)
                k = max(end, k + 1)
            else:
                k += 1

    def _ends_clause(self, k: int) -> bool:
        word = self.s[k]
        return word.finite or word.text in _BREAKS or word.text in fr.SUBJECTS

    def _read_after(self, k: int) -> None:
        """Read on from the first predicate, for as long as no other subject takes over."""
        s = self.s
        while k < len(s):
            word = s[k]
            if self._starts_clause(k):
                return self._doubt_the_rest(k)
            end = k + self.floating(k)
            if word.text in fr.LINKS:
                end = max(self._read_linked(k), end)
            elif word.text in ("seul", "seule", "seuls", "seules") and self._is_alone(k):
                end = self._read_alone(k)
            elif word.text in _QUEL and (s[k + 1].text in _QUEL or s[k - 2].text == "tant"):
                self.agreeing.update([k, k + 1] if s[k + 1].text in _QUEL else [k])
            elif fr.ADJUNCTS.match(s.phrase(k, k + 3)):
                end = self._read_phrase(k, sure=True)
            elif word.text in ("à", "de", "d'") and self._is_infinitive(k + 1):
                owned = s[k - 1].nominal and not self.has_object and self.auxiliary != "être"
                end = self.read(k + 1, owned and word.text != "à", verb=True)
            elif word.participle and s[k - 1].text not in fr.LINKS and self._is_stranded(k):
                claimed = self._is_claimed(k, range(self.clause.stop, k))
                end = self.read(k, not claimed, verb=False)
            k = max(end, k + 1)

    def _read_linked(self, link: int) -> int:
        """Read a verb or an adjective that a comma or a conjunction adds."""
        s = self.s
        k = self._skip_openers(link + 1)
        comma = s[link].text in (",", "-", "–", "—", "(")
        if self._is_own_verb(k):
            # `peint` or `écrit` may also be a participle.
            if self.auxiliary == "être" and self._knows(k) and s[k + 1].pos != "DET":
                self.doubtful.update([k] if s[k].text.endswith("t") else [])
            return link if comma and self.subordinate else self.verb_group(k, finite=True)
        if self.auxiliary == "avoir" and (s[k].participle or s[k].text == "été"):
            if s[k].text == "été":
                return self.verb_group(k)
            if not comma or s[k + 1].pos == "DET":
                return k + 1
        elif s[link - 1].pos == s[k].pos == "ADJ" and self._is_claimed(k, range(link - 3, link)):
            return link
        if self._is_infinitive(k) and not comma:
            return self.verb_group(k)
        passive = self.auxiliary == "être" and not comma and s[link - 1].pos != "VERB"
        sure = passive or not self._is_claimed(k, range(self.clause.stop, link))
        if self.auxiliary != "être" and not self.agreeing and not comma:
            # With no adjective of the subject's to join, this one may be a noun's.
            sure &= not any(word.nominal for word in s.words[self.clause.stop : link])
        apart = comma and (self.subordinate or self.auxiliary == "avoir")
        return self._read_phrase(link + 1, sure and not apart and s[link].text != ";")

    def _read_phrase(self, start: int, sure: bool, fronted: bool = False) -> int:
        """Read a detached adjective, or a verb with no subject of its own."""
        s = self.s
        k = self._skip_openers(start)
        if adjunct := fr.ADJUNCTS.match(s.phrase(k, k + 3)):
            j = k + adjunct[0].count(" ")
            gerund = s[k].text == "en" and s[j].text.endswith("ant")
            return self.read(j, sure, verb=True) if gerund or self._is_infinitive(j) else start
        if (
            s[k].text in ("étant", "ayant", "s'", "se", "n'")
            and s.phrase(k, k + 2) != "étant donné "
        ):
            present = s[k + (s[k].text in fr.CLITICS)].text.endswith("ant")
            return self.read(k, sure, verb=True) if present else start
        if "Tense=Pres|VerbForm=Part" in s[k].morph and not self.is_detached(k):
            self.read(k, sure=False, verb=True)
            return start
        if not self.is_detached(k) or s.phrase(k + 1, k + 3) in ("à part ", "de côté "):
            return start
        if s[k].text in fr.ASIDES and not fr.CONCESSIONS.search(s.phrase(start, k)):
            bare = s[k + 1].pos == "DET" or s[k + 1].text in (",", "que", "qu'", ".", "!", "?")
            if bare or s[k].text == "vu":
                return start
        return self.read(k, sure and not (fronted and s[k].nominal), verb=False)

    def _doubt_the_rest(self, k: int) -> None:
        """After another clause, `et est cassé` may still go back to our subject."""
        s = self.s
        for j in range(k + 1, len(s)):
            if s[j].text in fr.SUBJECTS:
                return
            if s[j].text in ("et", "mais", "ou", "puis"):
                verb = ModifierReader(s, self.plural).skip_adverbs(j + 1)
                if self._is_own_verb(verb):
                    self.read(verb, sure=False, verb=True)

    def _skip_openers(self, k: int) -> int:
        known = set(self.agreeing)
        while True:
            opener = fr.CONCESSIONS.match(self.s.phrase(k, k + 2))
            after = k + opener[0].count(" ") if opener else self.skip_adverbs(k)
            after += self.s[after].text in ("et", "mais")
            if after == k:
                break
            k = after
        # A floating word with a verb of its own is another subject: et tous sont venus.
        if self.s[k].finite or self.s[k].text in fr.CLITICS:
            self.agreeing = known
        return k

    def _starts_clause(self, k: int) -> bool:
        word = self.s[k]
        subject = word.text in ("il", "ils", "je", "j'", "tu", "on", "c'", "qui", ":")
        if word.text in ("ça", "cela"):
            return self.s[k + 1].finite or self.s[k + 1].text in fr.CLITICS - {"en"}
        if word.text in ("elle", "elles"):
            return is_subject(self.s, k)
        return subject or (word.finite and self.s[k - 1].pos not in ("DET", "ADP"))

    def _is_own_verb(self, k: int) -> bool:
        s = self.s
        if s[k].text in ("nous", "vous") and s[k + 1].text.endswith(("ons", "ez", "mes", "tes")):
            return False
        if s[k - 1].text in fr.FIXED_PAIRS:
            return False
        while s[k].text in fr.CLITICS:
            k += 1
        verb = s[k].text
        third = verb.endswith("nt") if self.plural else verb.endswith(("e", "t", "d", "a"))
        finite = s[k].finite or verb in ("est", "sont")
        return finite and third and not s[k + 1].inverted and verb != "soit"

    def _is_claimed(self, k: int, among: range) -> bool:
        """Whether one of those words is a noun with the gender and number of the word at k."""
        gender = "Fem" if self.s[k].text.endswith(("e", "es")) else "Masc"
        agreement = Agreement(gender, "Plur" if self.plural else "Sing")
        features = f"Gender={gender}|Number={agreement.number}"
        nouns = (self.s[j] for j in among if self.s[j].pos == "NOUN")
        return any(features in n.morph or agreement in noun_agreements(n.text) for n in nouns)

    def _is_alone(self, k: int) -> bool:
        s = self.s
        attributive = s[k - 1].pos == "DET" and not s[k - 1].text.startswith("tou")
        return not (attributive or s[k + 1].nominal or s[k + 1].pos == "DET" or self.has_object)

    def _read_alone(self, k: int) -> int:
        """Read `seul`, which may also belong to a noun before it, as in `en lecture seule`."""
        s = self.s
        if not s[k - 1].nominal:
            return self.adjectives(k)
        if s[k - 2].pos in ("ADP", "NOUN") and s[k - 2].text not in ("au", "du", "aux", "des"):
            return k + 1
        return self.read(k, not self._is_claimed(k, range(k - 1, k)), verb=False)

    def _is_stranded(self, k: int) -> bool:
        """Whether a participle after `être` and a phrase cannot belong to that phrase's noun."""
        nouns = [j for j in range(self.clause.stop, k) if self.s[j].nominal]
        unclaimed = self.auxiliary == "être" and not self.agreeing and self.is_adjective(k)
        return unclaimed and self.s[self.clause.stop].text in fr.PREPOSITIONS and len(nouns) < 2
