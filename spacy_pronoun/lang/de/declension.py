"""What determiners, adjectives and prepositions say about the noun that follows them.

Most German endings are ambiguous: "der" is a masculine nominative, a feminine dative or genitive,
or a plural genitive. So each word stands for a set of cells in the table of cases and genders,
and a phrase is in the cells that all its words share.
"""

from typing import NamedTuple

from ..grammar import Agreement

GENDERS = ("Masc", "Fem", "Neut")
PLURAL = "Plur"
CASES = ("Nom", "Acc", "Dat", "Gen")


class Cell(NamedTuple):
    """A place in the table of declension."""

    case: str
    column: str
    """A gender in the singular, or PLURAL, in which the genders do not differ."""


Cells = frozenset[Cell]


def cells(cases: str = " ".join(CASES), columns: str = "Masc Fem Neut Plur") -> Cells:
    """Return a block of the table.

    cases, columns: Names with spaces between them. The default is all.
    RETURNS: Each of the cases in each of the columns.

    >>> sorted(cells("Dat", "Masc Neut"))
    [Cell(case='Dat', column='Masc'), Cell(case='Dat', column='Neut')]
    """
    return frozenset(Cell(case, column) for case in cases.split() for column in columns.split())


def agreements(*columns: str) -> frozenset[Agreement]:
    """Return what a pronoun for a noun in some columns may show.

    columns: Genders in the singular, or PLURAL.
    RETURNS: Their agreements. A plural allows every gender.

    >>> sorted(agreements("Fem")), len(agreements(PLURAL))
    ([Agreement(gender='Fem', number='Sing')], 3)
    """
    singulars = [Agreement(column, "Sing") for column in columns if column != PLURAL]
    plurals = [Agreement(gender, PLURAL) for gender in GENDERS if PLURAL in columns]
    return frozenset(singulars + plurals)


ALL_CELLS = cells()
PLURAL_CELLS = cells(columns=PLURAL)
GENITIVES = cells("Gen")
MASCULINE_AND_NEUTER_GENITIVES = cells("Gen", "Masc Neut")
DATIVE_PLURAL = cells("Dat", PLURAL)

STRONG = {
    "e": cells("Nom Acc", "Fem Plur"),
    "er": cells("Nom", "Masc") | cells("Dat Gen", "Fem") | cells("Gen", "Plur"),
    "es": cells("Nom Acc", "Neut") | MASCULINE_AND_NEUTER_GENITIVES,
    "en": cells("Acc", "Masc") | DATIVE_PLURAL | MASCULINE_AND_NEUTER_GENITIVES,
    "em": cells("Dat", "Masc Neut"),
}
"""The endings of "dieser", and of an adjective that has no such word before it."""

_WEAK_E = cells("Nom", "Masc Fem Neut") | cells("Acc", "Fem Neut")
WEAK = {"e": _WEAK_E, "en": ALL_CELLS - _WEAK_E}
"""The endings of an adjective after a determiner that shows the gender and the case."""

_EIN_ENDINGS = STRONG | {
    "": cells("Nom", "Masc") | cells("Nom Acc", "Neut"),
    "es": MASCULINE_AND_NEUTER_GENITIVES,
    "en": STRONG["en"] - GENITIVES,
}
ARTICLES = {
    "der": STRONG["er"],
    "die": STRONG["e"],
    "das": cells("Nom Acc", "Neut"),
    "den": _EIN_ENDINGS["en"],
    "dem": STRONG["em"],
    "des": MASCULINE_AND_NEUTER_GENITIVES,
}
CONTRACTIONS = {
    **dict.fromkeys("am beim im vom zum überm unterm vorm hinterm".split(), STRONG["em"]),
    **dict.fromkeys("ans aufs durchs fürs ins übers ums vors".split(), cells("Acc", "Neut")),
    "zur": cells("Dat", "Fem"),
}
"""A preposition and an article in one word."""


def _decline(
    stems: str, endings: dict[str, Cells], without: Cells = frozenset()
) -> dict[str, Cells]:
    return {stem + end: block - without for stem in stems.split() for end, block in endings.items()}


DETERMINERS = {
    **ARTICLES,
    **CONTRACTIONS,
    **_decline("dies jen welch manch solch all beid", STRONG),
    **_decline("jed", STRONG, without=PLURAL_CELLS),
    **_decline("kein mein dein sein ihr unser euer eur", _EIN_ENDINGS),
    **_decline("ein irgendein", _EIN_ENDINGS, without=PLURAL_CELLS),
    "derselbe": cells("Nom", "Masc"),
    "dieselbe": cells("Nom Acc", "Fem"),
    "dasselbe": ARTICLES["das"],
    "denselben": ARTICLES["den"],
    "demselben": ARTICLES["dem"],
}

ACCUSATIVE_PREPOSITIONS = frozenset("durch für gegen ohne um wider".split())
DATIVE_PREPOSITIONS = frozenset("aus außer bei gegenüber mit nach seit von zu".split())
TWO_WAY_PREPOSITIONS = frozenset("an auf hinter in neben über unter vor zwischen".split())
PREPOSITIONS = {
    **dict.fromkeys(ACCUSATIVE_PREPOSITIONS, cells("Acc")),
    **dict.fromkeys(DATIVE_PREPOSITIONS, cells("Dat")),
    **dict.fromkeys(TWO_WAY_PREPOSITIONS, cells("Acc Dat")),
    **dict.fromkeys(
        """anhand anstelle aufgrund außerhalb bezüglich einschließlich gemäß hinsichtlich infolge
        innerhalb laut mithilfe mittels oberhalb trotz unterhalb wegen""".split(),
        cells("Gen Dat"),
    ),
}


def adjective_ending(norm: str) -> str:
    """Return the ending that shows an adjective's case and gender.

    norm: The adjective in lower case.
    RETURNS: A key of STRONG, or an empty string.

    >>> adjective_ending("neuem"), adjective_ending("neue"), adjective_ending("neu")
    ('em', 'e', '')
    """
    if norm.endswith("e"):
        return "e"
    return norm[-2:] if norm[-2:] in STRONG else ""
