"""Stand-ins for the spaCy languages that are slow to import."""

from spacy.language import Language
from spacy.util import get_lang_class

from .fr.tokenizer import quick_french


def quick_language(lang: str) -> type[Language]:
    """Return a class that tokenises as spaCy's class for `lang` does, but may do nothing else."""
    return quick_french() if lang == "fr" else get_lang_class(lang)
