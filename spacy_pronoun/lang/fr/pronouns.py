"""Find the French pronouns that show a gender or a number."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from spacy.tokens import Doc

from ...util.errors import InputError
from ..grammar import Agreement, Pronoun
from . import function_words as fr
from .forms import FORMS, agreements, spell_like, stands_for
from .impersonal import is_impersonal, is_neutral, starts_infinitive
from .inflection import load_inflections
from .lexicon import noun_agreements
from .sentences import Sentence, read_sentences
from .wordlists import pattern, words

_ALL_FORMS = frozenset(form for forms in FORMS.values() for form in forms)
_CANDIDATE = re.compile(
    r"(?<![^\W_])(?:ils?|elles?|lui|eux|celui|ceux|celles?|les?|la|l(?=['’ʼ])"
    r"|(?:les?|la|aux?|du|des)quel(?:le)?s?)(?![^\W_])",
    re.IGNORECASE,
)
_ONLY_BEFORE_VERBS = words("je j' tu il ils on ne n' me m' te t' se s'")
_OFTEN_BEFORE_VERBS = words("elle elles nous vous qui cela ça ceci")
_AFTER_OBJECTS = words("lui leur y en")
_BEFORE_INFINITIVES = pattern(
    r"""pour sans de à pas jamais peu[xtv]\w* pou[vr]\w+ doi[stv]\w* dev[reoa]\w+ faut faud\w+
    veu[xl]\w* veut veuillez voul\w+ voudr\w+ vais vas? allons allez vont"""
)
_NOT_AFTER_SUBJECTS = words("aussi non seule seules qui que qu' et ou")


def may_hold_pronoun(text: str) -> bool:
    """Tell quickly, from raw text, whether `find_pronouns` could find anything in it.

    text: French text. An article counts, since only tags tell it from an object pronoun.
    RETURNS: False only if there is surely no pronoun.

    >>> may_hold_pronoun("Ouvrir un fichier"), may_hold_pronoun("Est-elle prête ?")
    (False, True)
    """
    return _CANDIDATE.search(text) is not None


def find_pronouns(doc: Doc) -> list[Pronoun]:
    """Find the third-person pronouns that show a gender or a number.

    doc: A French Doc with parts of speech and morphology.
    RETURNS: The pronouns in text order.
    """
    return [pronoun for s in read_sentences(doc) for _, pronoun in sentence_pronouns(s)]


def sentence_pronouns(s: Sentence) -> Iterator[tuple[int, Pronoun]]:
    """Yield each pronoun of a sentence, with its index there."""
    for k, word in enumerate(s.words):
        if word.text in _ALL_FORMS and (pronoun := _pronoun_at(s, k)):
            yield k, pronoun


def spell(doc: Doc, pronoun: Pronoun, agreement: Agreement) -> str:
    """Return a pronoun as it reads with another agreement.

    doc: The Doc in which the pronoun was found.
    pronoun: The pronoun. A demonstrative keeps its number, which is not its noun's.
    agreement: The gender and number that it should show.
    RETURNS: The new text for the characters from `pronoun.start` to `pronoun.end`.
    """
    s, k = locate(doc, pronoun)
    return spell_like(form_for(s, k, pronoun, agreement), s.text[pronoun.start : pronoun.end])


def locate(doc: Doc, pronoun: Pronoun) -> tuple[Sentence, int]:
    """Return the sentence that holds a pronoun, and its index there."""
    sentences = read_sentences(doc)
    s = sentences[bisect_right(sentences, pronoun.end - 1, key=lambda s: s[0].start) - 1]
    for k, word in enumerate(s.words):
        if word.end == pronoun.end and word.text in FORMS[pronoun.role]:
            return s, k
    raise InputError(f"this Doc has no pronoun at character {pronoun.start}")


def form_for(s: Sentence, k: int, pronoun: Pronoun, agreement: Agreement) -> str:
    """Return the normalised form that the pronoun at k has with an agreement."""
    form = _written_form(s, k)
    if pronoun.role == "demonstrative":
        agreement = Agreement(agreement.gender, written_number(s, k, pronoun))
    elif pronoun.role == "object":
        elided = not s[k].enclitic and (form == "l'" or fr.starts_with_vowel(s[k + 1].text))
        form = "l'" if elided else "le"
    return FORMS[pronoun.role][form][agreement]


def written_number(s: Sentence, k: int, pronoun: Pronoun) -> str:
    """Return the number of the form at k, which for a demonstrative need not be its noun's."""
    return min(stands_for(pronoun.role, _written_form(s, k))).number


def _written_form(s: Sentence, k: int) -> str:
    """Return a pronoun's form. `à laquelle` counts as one, since its masculine is `auquel`."""
    if s[k].text == "laquelle" and s[k - 1].text in ("à", "de"):
        return f"{s[k - 1].text} laquelle"
    return s[k].text


def _pronoun_at(s: Sentence, k: int) -> Pronoun | None:
    word = s[k]
    form = _written_form(s, k)
    place = word.token, s[k - form.count(" ")].start, word.end
    if form in FORMS["object"]:
        if not is_object(s, k):
            return None
        verb = governing_verb(s, k)
        return Pronoun(*place, "object", _object_agreements(s, k, verb), is_neutral(s, k, verb))
    if is_subject(s, k):
        return Pronoun(*place, "subject", stands_for("subject", form), is_impersonal(s, k))
    if form in FORMS["stressed"]:
        stressed = _follows_preposition(s, k) and not is_dative(s, k)
        return Pronoun(*place, "stressed", stands_for("stressed", form)) if stressed else None
    if form in FORMS["demonstrative"]:
        (written,) = stands_for("demonstrative", form)
        return Pronoun(*place, "demonstrative", agreements([written.gender]), _is_generic(s, k))
    if form in FORMS["relative"] and s[k + 1].text not in ("des", "parmi"):
        allowed = stands_for("relative", form)
        if s[k + 1].text in ("de", "d'") and not s[k + 2].nominal:
            return None
        if s[k - 1].pos in ("", "VERB", "SCONJ", "CCONJ", "ADV") and form.startswith("l"):
            # A question, as in `lequel choisir ?`, picks one or several among its noun.
            allowed = agreements(agreement.gender for agreement in allowed)
        return Pronoun(*place, "relative", allowed)
    return None


def is_subject(s: Sentence, k: int) -> bool:
    """Tell a subject from a stressed `elle`, and from an inversion that has lost its hyphen."""
    if s[k].text not in FORMS["subject"]:
        return False
    if s[k].inverted:
        return True
    before, after = s[k - 1].text, s[k + 1]
    if (before in fr.ETRE or before == "t'") and not (after.finite or after.text in fr.CLITICS):
        return False
    if s[k].text in ("il", "ils"):
        return True
    if before in fr.PREPOSITIONS and before not in ("comme", "après", "avant"):
        return False
    if after.text in ("...", "…", ""):
        return before not in fr.PREPOSITIONS
    if after.text in fr.CLITICS or after.text in fr.ETRE or after.text in fr.AVOIR:
        return True
    if after.text in _NOT_AFTER_SUBJECTS or after.pos in ("ADP", "PRON", "DET"):
        return False
    return after.text.replace("-", "").isalpha()


def is_dative(s: Sentence, k: int) -> bool:
    """Whether this is the `lui` of `pour lui dire`, which is the same in both genders."""
    if s[k].text != "lui":
        return False
    verb = s[k + 1 + (s[k + 1].text in ("en", "y"))]
    if s[k - 1].text == "en":
        return verb.text.endswith("ant")
    if s[k - 1].text in ("à", "de", "pour", "sans", "par", "après"):
        return starts_infinitive(s, k + 1) or verb.text.endswith(("er", "ir"))
    return not _follows_preposition(s, k) and (verb.verbal or s[k - 1].text in fr.CLITICS)


def _follows_preposition(s: Sentence, k: int) -> bool:
    return s[k - 1].text in fr.PREPOSITIONS or s[k - 1].text in fr.MORE_PREPOSITIONS


def _is_generic(s: Sentence, k: int) -> bool:
    """Whether a demonstrative means people at large: `celles et ceux`, `ceux d'entre vous`."""
    paired = any(
        s[k + step].text in ("et", "ou")
        and s[k + 2 * step].text in ("celui", "celle", "ceux", "celles")
        and "-" not in s[k].text
        and s[min(k, k + 2 * step)].text != s[max(k, k + 2 * step)].text
        for step in (-1, 1)
    )
    return paired or s.phrase(k + 1, k + 4) in ("d' entre vous ", "d' entre nous ")


def is_object(s: Sentence, k: int) -> bool:
    """Tell the pronouns `le`, `la`, `l'` and `les` from the articles. In doubt it is an article."""
    word, before, after = s[k], s[k - 1], s[k + 1]
    if word.text not in FORMS["object"]:
        return False
    if word.enclitic:
        return True
    if not after.text[:1].isalpha() or after.text in ("on", "un", "une", "autre", "plus", "moins"):
        return False
    if after.raw[0].isupper() and not (word.raw.isupper() and after.raw.isupper()):
        return False
    hangs_on_verb = before.inverted or before.enclitic
    if before.text in _ONLY_BEFORE_VERBS and not hangs_on_verb:
        return True
    if (before.text, after.text[-2:]) == ("vous", "ez") and not hangs_on_verb:
        return True
    if before.text in ("de", "à") and word.text in ("le", "les"):
        return after.verbal or after.text in _AFTER_OBJECTS or after.text.endswith(("er", "ir"))
    if after.text in _AFTER_OBJECTS:
        return s[k + 2].verbal and not s[k + 2].participle and after.text != "leur"
    if after.text in ("voici", "voilà"):
        return True
    if after.text in fr.AVOIR:
        return after.text != "avoir" or s[governing_verb(s, k)].participle
    is_unknown_verb = after.text.endswith(("ter", "ser")) and not noun_agreements(after.text)
    if is_unknown_verb and before.text in ("pas", "jamais") and s[k - 2].text not in fr.ETRE:
        return True
    if not after.verbal or after.participle:
        return False
    if not (after.finite or after.infinitive or after.text.endswith("ant")):
        return False
    if after.finite and before.pos == "ADP":
        return False
    article = stands_for("object", word.text)
    if not article & noun_agreements(after.text):
        # No noun could follow this article, so the word is a verb, unless it is a loanword.
        return word.pos == "PRON" or after.infinitive or before.text in _OFTEN_BEFORE_VERBS
    if after.infinitive:
        return word.pos == "PRON" and bool(_BEFORE_INFINITIVES.fullmatch(before.text))
    subject = before.text in _OFTEN_BEFORE_VERBS and not _follows_preposition(s, k - 1)
    goes_on = before.text in ("et", "puis", "mais") and s[k + 2].text not in (
        "de",
        "d'",
        "du",
        "des",
    )
    return word.pos == "PRON" and (subject or goes_on) and not hangs_on_verb


def governing_verb(s: Sentence, k: int) -> int:
    """Return the verb whose object is at k. In a compound tense, that is the participle."""
    if s[k].enclitic:
        return k - 1
    verb = k + 1
    while s[verb].text in _AFTER_OBJECTS:
        verb += 1
    auxiliary = s[verb].text
    reflexive = s[k - 1].text in ("me", "te", "se") and auxiliary in fr.ETRE
    if auxiliary not in fr.AVOIR_ALL_PERSONS and not reflexive:
        return verb
    j = verb + 1 + s[verb + 1].inverted
    while True:
        if adverbial := fr.ADVERBIALS.match(s.phrase(j, j + 6)):
            j += adverbial[0].count(" ")
        elif s[j].text in fr.ADVERBS or s[j].pos == "ADV" or s[j].text in fr.FLOATING:
            j += 1
        else:
            break
    plural = s[j].text.endswith("s")
    known = s[j].pos != "ADP" and load_inflections().knows(s[j].text, plural)
    return j if s[j].participle or known else verb


def agreeing_participle(s: Sentence, k: int, verb: int) -> int | None:
    """Return the participle that must agree with the object at k, if there is one."""
    has_auxiliary = any(s[j].text not in _AFTER_OBJECTS for j in range(k + 1, verb))
    if not has_auxiliary or s[verb].text in fr.NEVER_AGREEING:
        return None
    # In `je l'ai fait réparer` or `je l'ai vu faire`, the object may be the infinitive's.
    return None if starts_infinitive(s, verb + 1) else verb


def _object_agreements(s: Sentence, k: int, verb: int) -> frozenset[Agreement]:
    """`l'` and `les` show a gender only through a participle that has their number."""
    allowed = stands_for("object", s[k].text)
    participle = agreeing_participle(s, k, verb)
    if len(allowed) == 1 or participle is None:
        return allowed
    text, plural = s[participle].text, s[k].text == "les"
    if plural and not text.endswith("s"):
        return allowed
    gender = "Fem" if text.endswith(("e", "es")) else "Masc"
    return frozenset(agreement for agreement in allowed if agreement.gender == gender)
