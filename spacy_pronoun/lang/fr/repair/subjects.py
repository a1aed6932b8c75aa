"""Whether a pronoun is a subject that stands for something."""

from .. import function_words as fr
from .sentence import Sentence


def is_subject(s: Sentence, k: int) -> bool:
    """Tell a subject from a stressed `elle`, and from an inversion that has lost its hyphen."""
    if s[k].text not in fr.SUBJECTS:
        return False
    before, after = s[k - 1].text, s[k + 1]
    if s[k].inverted:
        return True
    if (before in fr.ETRE or before == "t'") and not (after.finite or after.text in fr.CLITICS):
        return False
    if s[k].text in ("il", "ils"):
        return True
    if before in fr.PREPOSITIONS and before not in ("comme", "après", "avant"):
        return False
    if after.text in ("...", "…", ""):
        return True
    if after.text in fr.CLITICS or after.text in fr.ETRE or after.text in fr.AVOIR:
        return True
    stressed = after.text in ("aussi", "non", "seule", "seules", "qui", "que", "qu'", "et", "ou")
    return after.text.isalpha() and not stressed and after.pos not in ("ADP", "PRON", "DET")


def is_impersonal(s: Sentence, k: int) -> bool:
    """Whether this is the `il` of il y a, il faut, il est temps de, and the like."""
    if s[k].text != "il":
        return False
    if not s[k].inverted:
        return bool(fr.IMPERSONAL.match(s.phrase(k, k + 10)))
    first = k - 1
    while s[first - 1].text in fr.CLITICS:
        first -= 1
    if s[first - 1].text == "heure" or s.phrase(first - 1, k + 2) == "que s' est il passé ":
        return True
    return bool(fr.IMPERSONAL.match("il " + s.phrase(first, k) + s.phrase(k + 1, k + 6)))
