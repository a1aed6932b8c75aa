"""French as the checker sees it."""

from .address import forms_of_address
from .forms import GENDERS
from .hiding import hide_gender
from .noun_phrases import find_noun_phrases
from .pronouns import find_pronouns, may_hold_pronoun, spell
from .repair import rewrite
from .stems import neutralize


class French:
    """The `Grammar` of French.

    >>> import spacy
    >>> nlp = spacy.blank("fr")
    >>> _ = nlp.add_pipe("target_tagger")
    >>> doc = nlp("Voici la clé. Il est cassé.")
    >>> french = French()
    >>> [key] = french.noun_phrases(doc, {})
    >>> [pronoun] = french.pronouns(doc)
    >>> [agreement] = key.allowed
    >>> french.spell(doc, pronoun, agreement)
    'Elle'
    """

    genders: tuple[str, ...] = GENDERS
    default_gender = "Masc"

    may_hold_pronoun = staticmethod(may_hold_pronoun)
    pronouns = staticmethod(find_pronouns)
    noun_phrases = staticmethod(find_noun_phrases)
    spell = staticmethod(spell)
    forms_of_address = staticmethod(forms_of_address)
    rewrite = staticmethod(rewrite)
    neutralize = staticmethod(neutralize)
    hide_gender = staticmethod(hide_gender)
