"""Stems that the genders of a French word share. Saved weights depend on them."""

import re
from functools import lru_cache

_IRREGULAR = {
    form: forms.split()[0]
    for forms in (
        "il elle lui", "ils elles eux", "-il -elle", "-ils -elles", "si s'", "le la l'", "un une",
        "ce cet cette", "celui celle", "ceux celles", "tout toute tous toutes", "mon ma", "ton ta",
        "son sa", "beau bel belle beaux belles", "vieux vieil vieille vieilles",
        "nouveau nouvel nouvelle nouveaux nouvelles", "fou fol folle fous folles",
        "mou molle mous molles", "doux douce douces", "faux fausse fausses", "roux rousse rousses",
        "frais fraîche fraîches", "sec sèche secs sèches", "favori favorite favoris favorites",
        "dû due dus dues", "lequel laquelle", "lesquels lesquelles", "du de", "au à",
        "jumeau jumelle jumeaux jumelles", "malin maligne malins malignes",
    )
    for form in forms.split()
}  # fmt: skip
_ENDINGS = [
    (re.compile(pattern), ending)
    for pattern, ending in (
        ("aux$", "al"),
        ("(?<=...)(eure?|euse|eux|rice)s?$", "eu"),
        ("(?<=..)[eë]?s*e?s?$", ""),
        ("(.)\\1$", "\\1"),
        ("è(.)$", "e\\1"),
        ("v$", "f"),
        ("(ch|c?qu)$", "c"),
        ("gu$", "g"),
        ("x$", ""),
    )
]


@lru_cache(maxsize=1 << 16)
def neutralize(word: str) -> str:
    """Reduce a normalised word to a stem that its masculine and feminine share."""
    if word.endswith(("-même", "-mêmes")):
        return "-même"
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    for pattern, ending in _ENDINGS:
        word = pattern.sub(ending, word)
    return word
