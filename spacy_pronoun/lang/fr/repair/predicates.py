"""Follow a verb group from its subject to the words that agree with it."""

from ....formats.records import NAME_PLACEHOLDER, PLACEHOLDER
from .. import function_words as fr
from ..sentences import UNSEEN
from .modifiers import ModifierReader

_LONGEST_RELATIVE = 7


class PredicateReader(ModifierReader):
    """Reads predicates of one subject, and collects what agrees with it.

    Each method takes the index of the word to start at, and returns the index to go on from.
    """

    def read(self, k: int, sure: bool, *, verb: bool) -> int:
        """Read a verb group or adjectives aside. What is not `sure` is only put in doubt."""
        agreeing, verbs = set(self.agreeing), set(self.verbs)
        state = self.auxiliary, self.has_object
        end = self.verb_group(k) if verb else self.adjectives(k)
        self.auxiliary, self.has_object = state
        if not sure:
            self.doubtful |= self.agreeing - agreeing
            self.agreeing, self.verbs = agreeing, verbs
        return end

    def verb_group(self, k: int, *, finite: bool = False) -> int:
        """Read clitics, a verb, and whatever the verb says of its subject.

        finite: Whether the verb agrees in number, unlike an infinitive or a participle.
        """
        s = self.s
        reflexive = False
        self.has_object = False
        while s[k].text in fr.CLITICS or s[k].text in ("pas", "plus", "jamais"):
            reflexive |= s[k].text in fr.REFLEXIVES
            self.has_object |= s[k].text in fr.OBJECTS
            k += 1
        verb = s[k].text
        if not verb.replace("-", "").isalpha():
            self._doubt_if_unseen(k)
            return k
        if finite:
            self.verbs.add(k)
        k += 1 + s[k + 1].inverted
        if verb in fr.ETRE:
            self.auxiliary = "être"
            return self._pronominal(k) if reflexive else self.attribute(k)
        if verb in fr.AVOIR:
            return self._after_avoir(k)
        self.auxiliary = ""
        return self._after_verb(verb, k, reflexive)

    def attribute(self, k: int) -> int:
        """Read what follows a copula."""
        s = self.s
        k = self._skip_insertions(k)
        if s[k].text == PLACEHOLDER and self.is_adjective(k + 1):
            k += 1  # An inline tag stands before the adjective, and not for it.
        if (s[k].nominal and not self.is_adjective(k)) or s[k].pos == "DET":
            self.fixed_number.add(k)
        if self._doubt_if_unseen(k):
            return k
        if s[k].text == "été":
            return self.attribute(k + 1)
        if s[k].text.startswith(("celui", "celle", "ceux", "quel")) and s[k].text in fr.FIXED_PAIRS:
            self.agreeing.add(k)
            return self.relative(k + 1)
        if s[k].text in ("le", "la", "les", "l'") and (end := self._superlative(k)):
            return end
        if self.is_attributive(k) and fr.BEFORE_NOUNS.fullmatch(s[k].text):
            return k
        if self.is_adjective(k) or self._is_mistagged(k):
            return self.adjectives(k)
        return self._infinitive(k)

    def adjectives(self, k: int) -> int:
        """Read an agreeing adjective or participle, and those that are chained to it."""
        s = self.s
        if fr.COLOURS.fullmatch(s[k].text) and s[k + 1].text in fr.SHADES:
            return k + 2
        self.agreeing.add(k)
        if s[k - 1].text in ("tout", "toute"):
            self.agreeing.add(k - 1)
        if s[k].participle or fr.COPULA.fullmatch(s[k].text) or s[k].text.startswith("grand"):
            after = self.skip_adverbs(k + 1 + (s[k + 1].text == "comme"))
            if fr.COPULA.fullmatch(s[k].text):
                return self.attribute(k + 1)
            if self._is_depictive(after):
                return self.adjectives(after)
        if self._is_depictive(k + 1):
            self.doubtful.add(k + 1)
        link = k = self.skip_adverbs(k + 1)
        while s[k].text in fr.LINKS or (k == link and s[k].text in ("que", "qu'")):
            k = self.skip_adverbs(k + 1)
        if k > link and s[k - 1].text not in fr.ASIDE_MARKS and s[k].pos == UNSEEN:
            self.doubtful.update([k] if s[k + 1].text in fr.STOPS else [])
        if k > link and self.is_detached(k):
            return self.adjectives(k)
        if k > link and s[k].text in ("le", "la") and s[k + 1].text in ("plus", "moins"):
            return self._superlative(k) or link
        return self._infinitive(link)

    def _doubt_if_unseen(self, k: int) -> bool:
        """Doubt a placeholder or an odd mark, which may hide an adjective. Code cannot."""
        word = self.s[k]
        is_odd = not word.text[:1].isalnum() and word.pos != "NUM"
        if word.pos != UNSEEN and (not is_odd or word.text in fr.STOPS or word.text in fr.LINKS):
            return False
        if word.text in (NAME_PLACEHOLDER, ")", '"'):
            return False
        self.doubtful.add(k)
        return True

    def _skip_insertions(self, k: int) -> int:
        """Pass over adverbs, and over a phrase that stands between a verb and its participle."""
        s = self.s
        k = self.skip_adverbs(k)
        if s[k].text == ",":
            commas = [j for j in range(k + 1, k + 10) if s[j].text == ","]
            if commas and not self.is_adjective(k + 1):
                return self._skip_insertions(commas[0] + 1)
        if s[k].text in ("...", "…", "comme") and self.is_adjective(self.skip_adverbs(k + 1)):
            return self.skip_adverbs(k + 1)
        return k

    def _after_avoir(self, k: int) -> int:
        s = self.s
        k = self._skip_insertions(k)
        k = self.skip_adverbs(k + (s[k].text in ("tout", "rien")))
        if s.phrase(k, k + 2) == "l' air ":
            return self.attribute(k + 2)
        if s[k].text in ("été", "eu"):
            return self.verb_group(k)
        if s[k].participle or (self._knows(k) and not s[k].nominal) or s[k].text in ("pu", "dû"):
            self.auxiliary = "avoir"
            return self._after_verb(s[k].text, k + 1, False)
        self.auxiliary = ""
        return self._infinitive(k + (s[k].text in ("tendance", "besoin", "beau")))

    def _pronominal(self, k: int) -> int:
        """Read the participle of `s'est ...`, which agrees if `se` is its direct object."""
        s = self.s
        k = self._skip_insertions(k)
        if not self.is_adjective(k):
            return k
        verb = s[k].text
        if fr.COPULA.fullmatch(verb) or fr.REFLEXIVE_COPULA.fullmatch(verb):
            self.agreeing.add(k)
            return self.attribute(k + 1)
        j = self.skip_adverbs(k + 1)
        causative = verb.startswith(("fait", "laissé")) and self._is_infinitive(j)
        has_object = s[j].pos in ("DET", "NUM") and not self._is_time(j) and s[j].text != "des"
        indirect = verb.rstrip("s").removesuffix("e") in fr.UNAGREEING or verb in fr.UNAGREEING
        if self.has_object:
            return k + 1
        if verb.startswith(("dit", "cru")) and self._is_depictive(j):
            self.agreeing.add(k)
            return self.adjectives(j)
        if indirect or causative or has_object or s[j].text in fr.BARE_OBJECTS:
            self.masculine.add(k)
        elif s[j].text == "des":
            self.doubtful.add(k)
        else:
            return self.adjectives(k)
        return k + 1

    def _after_verb(self, verb: str, k: int, reflexive: bool) -> int:
        copula = fr.COPULA.fullmatch(verb) or (reflexive and fr.REFLEXIVE_COPULA.fullmatch(verb))
        if copula and (not self.has_object or verb.startswith(("sembl", "par", "appar"))):
            return self.attribute(k)
        k = self.skip_adverbs(k)
        if self.has_object:
            return k
        if self.s[k].text == "comme" and reflexive and self.is_detached(self.skip_adverbs(k + 1)):
            return self.adjectives(self.skip_adverbs(k + 1))
        if self._is_depictive(k) and (reflexive or not fr.OTHERS_ADJECTIVE.fullmatch(verb)):
            return self.adjectives(k)
        return k if fr.OTHERS_INFINITIVE.fullmatch(verb) else self._infinitive(k)

    def _infinitive(self, k: int) -> int:
        """Read an infinitive that shares the subject: peut être vu, en train de devenir grand."""
        j = self._skip_insertions(k) if self.s[k].text == "," else k
        if j > k and self.s[j].text != "être":
            j = k
        j += 2 * (self.s.phrase(j, j + 2) in ("en train ", "en mesure ", "en passe "))
        j += self.s[j].text in ("à", "de", "d'", "par", "pour")
        return self.verb_group(j) if self._is_infinitive(j) else k

    def _superlative(self, k: int) -> int:
        """Read `le premier`, `la plus grande` or `le mien`. Return 0 if a noun heads the phrase."""
        s = self.s
        j = self.skip_adverbs(k + 1)
        if s[j].text in ("un", "une") and s[k].text == "l'":
            self.doubtful.update([j] * (s[j + 1].text == "des" and s[j + 2].pos != "NOUN"))
            return 0
        pronoun = s[j].text.startswith(("mien", "tien", "sien", "nôtre", "vôtre", "leur"))
        ranked = fr.RANKS.fullmatch(s[j].text) or s[j].text.endswith("ième")
        if not (pronoun or ranked or (j > k + 1 and self.is_adjective(j))) or s[j + 1].nominal:
            return 0
        if s[j + 1].pos == "ADJ" and s[j + 2].nominal:
            return 0
        self.agreeing.update([k] * (s[k].text in ("le", "la")))
        if s[j + 1].text == "des" or s.phrase(j + 1, j + 3) in ("de tous ", "de toutes "):
            self.doubtful.add(j)
        return self.relative(self.adjectives(j))

    def relative(self, k: int) -> int:
        """Read the relative clause of a word that has taken the subject's gender."""
        if self.s[k].text == "qui":
            return self.verb_group(k + 1, finite=True)
        if self.s[k].text in ("que", "qu'"):
            return self._object_relative(k + 1)
        return k

    def _object_relative(self, k: int) -> int:
        """Read the `j'ai prise` of `celle que j'ai prise`, whose participle agrees."""
        s = self.s
        verb = k + 1
        while s[verb].text in fr.CLITICS:
            verb += 1
        if s[k].text in fr.ALL_SUBJECTS and s[verb].text in fr.AVOIR_ALL_PERSONS:
            j = self.skip_adverbs(verb + 1)
            ends_there = s[j + 1].text in fr.STOPS or s[j + 1].text == "," or s[j + 1].finite
            if s[j].participle and ends_there and s[j].text not in fr.NEVER_AGREEING:
                self.agreeing.add(j)
                return j + 1
        later = range(k, k + _LONGEST_RELATIVE)
        self.doubtful.update(j for j in later if s[j].participle or self._is_depictive(j))
        return k
