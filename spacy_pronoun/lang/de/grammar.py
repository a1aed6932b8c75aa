"""German, as the checker asks for it."""

from spacy.tokens import Doc

from ..grammar import Pronoun
from . import address, hiding, nouns, repair
from .declension import GENDERS
from .pronouns import ANY_FORM, find_mentions
from .sentences import read_sentences
from .source import Source


class German:
    """Fulfils the `Grammar` protocol, which describes each method.

    >>> from spacy_pronoun import load
    >>> doc = load("en-de")("Es gibt einen Ordner. Öffnen Sie ihn.")
    >>> [(doc[pronoun.token].text, pronoun.impersonal) for pronoun in German().pronouns(doc)]
    [('Es', True), ('ihn', False)]
    """

    genders: tuple[str, ...] = GENDERS
    default_gender = "Neut"

    noun_phrases = staticmethod(nouns.find_noun_phrases)
    spell = staticmethod(repair.spell)
    rewrite = staticmethod(repair.rewrite)
    forms_of_address = staticmethod(address.forms_of_address)
    neutralize = staticmethod(hiding.neutralize)
    hide_gender = staticmethod(hiding.hide_gender)

    def may_hold_pronoun(self, text: str) -> bool:
        """Tell quickly, from raw text, whether `pronouns` could find anything in it."""
        return ANY_FORM.search(text) is not None

    def pronouns(self, doc: Doc) -> list[Pronoun]:
        """Find the third-person pronouns of a tagged Doc, in text order."""
        return [mention.pronoun for mention in find_mentions(read_sentences(doc), Source(doc))]
