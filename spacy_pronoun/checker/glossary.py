"""A project's own genders, for words that no lexicon knows."""

from collections.abc import Mapping

from ..util.errors import InputError
from ..util.words import normalize
from .finding import GENDER_NAMES

_GENDERS = {
    spelling: gender
    for gender, name in GENDER_NAMES.items()
    for spelling in (name, gender.lower(), name[0])
}


def read_gender(text: str) -> str | None:
    """Return "Masc", "Fem" or "Neut" for a gender as people write it, or else None."""
    return _GENDERS.get(text.strip().lower().removesuffix("."))


def read_genders(glossary: Mapping[str, str]) -> dict[str, str]:
    """Bring a glossary into the form that a Grammar takes.

    >>> read_genders({"Firefox": "masculine", "API": "f"})
    {'firefox': 'Masc', 'api': 'Fem'}
    """
    genders = {}
    for word, gender in glossary.items():
        if (known := read_gender(str(gender))) is None:
            raise InputError(
                f"the gender of {word!r} must be masculine, feminine or neuter, not {gender!r}"
            )
        genders[normalize(word.strip())] = known
    return genders
