"""The forms of the third-person pronouns and of the words that agree with them."""

from ..grammar import Agreement
from .declension import PLURAL, STRONG, Cell, Cells
from .sentences import CLITIC, Word

Table = dict[str, dict[str, str]]
"""A form for each case and column."""


def _table(**rows: str) -> Table:
    columns = ("Masc", "Fem", "Neut", PLURAL)
    return {case: dict(zip(columns, row.split(), strict=True)) for case, row in rows.items()}


def _by_form(table: Table) -> dict[str, Cells]:
    forms: dict[str, Cells] = {}
    for case, row in table.items():
        for column, form in row.items():
            forms[form] = forms.get(form, frozenset()) | {Cell(case, column)}
    return forms


PERSONAL = _table(
    Nom="er  sie es  sie",
    Acc="ihn sie es  sie",
    Dat="ihm ihr ihm ihnen",
)
RELATIVE = _table(
    Nom="der    die   das    die",
    Acc="den    die   das    die",
    Dat="dem    der   dem    denen",
    Gen="dessen deren dessen deren",
)
POSSESSIVE_STEMS = {"Masc": "sein", "Fem": "ihr", "Neut": "sein", PLURAL: "ihr"}

FORMS = _by_form(PERSONAL) | {CLITIC: _by_form(PERSONAL)["es"]}
"""The cases and columns that each personal pronoun can have."""
RELATIVE_FORMS = _by_form(RELATIVE)
POSSESSIVES = {stem + end: stem for stem in ("sein", "ihr") for end in ("", *STRONG)}
"""The stem of each third-person possessive."""

SUBJECTS = frozenset("ich du er wir man wer".split())
"""The pronouns that can only be a subject."""


def column_of(agreement: Agreement) -> str:
    """Return the column of the tables that an agreement belongs to.

    agreement: A gender and a number.
    RETURNS: The gender in the singular, or else PLURAL.

    >>> column_of(Agreement("Fem", "Sing")), column_of(Agreement("Fem", "Plur"))
    ('Fem', 'Plur')
    """
    return PLURAL if agreement.number == PLURAL else agreement.gender


def is_polite(word: Word) -> bool:
    """Tell whether its capital letter shows that "Sie", "Ihnen" or "Ihr" addresses the reader.

    word: A word of a sentence.
    RETURNS: The answer. It is False at the start of a sentence, where the capital shows nothing.

    >>> import spacy
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> [sentence] = read_sentences(spacy.blank("de")("Sie sehen, was Sie tun"))
    >>> [word.token for word in sentence.words if is_polite(word)]
    [4]
    """
    is_form = word.norm == "sie" or word.norm.startswith(("ihnen", "ihr"))
    return is_form and word.text.istitle() and not word.may_open_sentence
