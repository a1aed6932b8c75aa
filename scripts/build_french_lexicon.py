"""Build the shipped lexicon of French nouns from Lexique and the Lefff.

    python scripts/build_french_lexicon.py DATA/lexicons -o spacy_pronoun/bundled/lexicons/fr.tsv.gz

Each source has mistakes. Where one gives a gender and the other leaves it unmarked, the gender is
taken. Where they contradict each other, both genders are allowed.
"""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from spacy_pronoun.lang.fr.forms import GENDERS, NUMBERS, agreements
from spacy_pronoun.lang.fr.lexicon import describe
from spacy_pronoun.lang.grammar import Agreement
from spacy_pronoun.lang.lexicons import write_lexicon
from spacy_pronoun.util.files import read_lines

CREDIT = "From Lexique (New and Pallier, CC BY-SA 4.0) and the Lefff (Sagot, LGPL-LR)"
FEATURES = {"m": ["Masc"], "f": ["Fem"], "s": ["Sing"], "p": ["Plur"]}

# Nouns whose other gender is rare or a mistake. A determiner in the text still overrides these.
USUAL = {
    "Masc": """livre couple geste graphique litre office automate bogue cache hymne aigle baume
    réaménagement effluve corpuscule mélangeur marqueur malaise média matricule parallèle plastique
    offset pilote guide gestionnaire vase poêle intermédiaire""",
    "Fem": """page auto radio barbe crème œuvre ombre ordonnance orange part poche politique rose
    somme vague vapeur trompette mémoire fin aide cartouche casse claque enseigne foudre gauche
    mousse orge pub romance teneur estime épître faune finale crêpe gueule""",
}
# Loanwords that writers use in either gender, whatever the sources say.
EITHER = """wifi wi-fi api app url interview covid job game sandbox box team timeline playlist
frame map regex release story news après-midi espace enzyme oasis alvéole"""


def read_source(path: Path) -> dict[str, list[tuple[list[str], list[str]]]]:
    """Return each form's genders and numbers, a pair for each of its rows."""
    rows = defaultdict(list)
    for line in list(read_lines(path))[1:]:
        form, _, gender, number = line.split("\t")
        if form.islower() and len(form) > 1 and form.replace("-", "").isalpha():
            rows[form].append((FEATURES.get(gender, []), FEATURES.get(number, [])))
    return rows


def merge(form: str, rows: list[tuple[list[str], list[str]]]) -> frozenset[Agreement]:
    """Join the rows that the sources have for a form."""
    marked = {gender for genders, _ in rows for gender in genders}
    unmarked_numbers = NUMBERS if form.endswith(("s", "x", "z")) or "-" in form else ["Sing"]
    allowed: frozenset[Agreement] = frozenset()
    for genders, numbers in rows:
        allowed |= agreements(genders or marked or GENDERS, numbers or unmarked_numbers)
    return allowed


def main(lexicons: Path, output: Annotated[Path, typer.Option("--output", "-o")]) -> None:
    lefff = read_source(lexicons / "fr.lefff.tsv.gz")
    lexique = read_source(lexicons / "fr.lexique.tsv.gz")
    forms = {form: merge(form, lefff[form] + lexique[form]) for form in {*lefff, *lexique}}
    for form in sorted(forms):
        # A rare noun in -s must not hide the plural of a common one.
        singular = forms.get(form[:-1], ()) if form.endswith("s") else ()
        forms[form] |= agreements([gender for gender, _ in singular], ["Plur"])
    forms |= {form.replace("oeu", "œu"): forms[form] for form in list(forms) if "oeu" in form}
    # The spelling of 1990 drops the circumflex from i and u.
    reformed = {form.replace("î", "i").replace("û", "u"): forms[form] for form in sorted(forms)}
    forms = reformed | forms
    corrections = [([gender], text) for gender, text in USUAL.items()] + [(list(GENDERS), EITHER)]
    for genders, text in corrections:
        for noun in text.split():
            forms[noun] = agreements(genders, NUMBERS if noun.endswith("s") else ["Sing"])
            if not noun.endswith("s"):
                forms[noun + "s"] = agreements(genders, ["Plur"])
    write_lexicon(output, describe(forms), CREDIT)
    print(f"{len(forms):,} forms")


if __name__ == "__main__":
    typer.run(main)
