"""Find the words that agree with a pronoun other than `il`, `elle`, `ils` or `elles`."""

from ...grammar import Pronoun
from .. import function_words as fr
from ..pronouns import agreeing_participle, governing_verb, written_number
from ..sentences import UNSEEN, Sentence
from .predicates import PredicateReader
from .subjects import SubjectReader


def read_dependents(s: Sentence, k: int, pronoun: Pronoun) -> PredicateReader:
    """Find what agrees with the pronoun at k, whatever its role."""
    plural = written_number(s, k, pronoun) == "Plur"
    if pronoun.role == "subject":
        return SubjectReader(s, k, plural)
    if pronoun.role == "stressed":
        return _read_stressed(s, k, plural)
    if pronoun.role == "object":
        return _read_object(s, k, plural)
    after_preposition = s[k - 1].pos == "ADP" or s[k].text.startswith(("au", "du", "des"))
    if not after_preposition and _starts_predicate(s, k + 1):
        return SubjectReader(s, k, plural)
    if pronoun.role == "relative":
        return PredicateReader(s, plural)
    return _read_demonstrative(s, k, plural, after_preposition)


def _starts_predicate(s: Sentence, k: int) -> bool:
    """Whether a finite verb stands at k, perhaps after its pronouns and its negation."""
    if s[k].text in fr.NEGATION or s[k].text in fr.REFLEXIVES:
        return True
    while s[k].text in fr.CLITICS and s[k].pos == "PRON":
        k += 1
    return s[k].finite


def _read_object(s: Sentence, k: int, plural: bool) -> PredicateReader:
    """Read `je l'ai trouvée cassée` or `laisse-les toutes ouvertes`."""
    reader = PredicateReader(s, plural)
    verb = governing_verb(s, k)
    for j in range(k + 1, verb):
        reader.floating(j)
    participle = agreeing_participle(s, k, verb)
    if participle is not None:
        reader.agreeing.add(participle)
    j = max(verb, k) + 1
    j += s[j].enclitic or s[j].inverted
    j = reader.skip_adverbs(j)
    while participle is not None and s[j].text in fr.LINKS and reader.is_detached(j + 1):
        # In `je l'ai lavé et rangé` it goes on, but not in `je l'ai lavé et rangé la maison`.
        ends_there = s[j + 2].text in fr.LINKS or s[j + 2].text in fr.STOPS
        (reader.agreeing if ends_there else reader.doubtful).add(j + 1)
        j = reader.skip_adverbs(j + 2)
    compared = s[j].text == "comme"
    j = reader.skip_adverbs(j + compared)
    patterns = fr.OTHERS_ADJECTIVE, fr.OBJECTS_ADJECTIVE
    describes_object = compared or any(verbs.fullmatch(s[verb].text) for verbs in patterns)
    if s[j].pos == UNSEEN and describes_object:
        reader.doubtful.add(j)
    elif s[j].text in ("être", "étant", "devenir", "rester"):
        reader.verb_group(j)
    elif reader.is_adjective(j) and not reader.is_attributive(j):
        reader.read(j, sure=describes_object, verb=False)
    elif s[j].text in ("à", "de", "d'") and s[j + 1].text in ("être", "rester", "devenir"):
        reader.read(j + 1, sure=False, verb=True)
    _doubt_loose_adjectives(reader)
    return reader


def _read_stressed(s: Sentence, k: int, plural: bool) -> PredicateReader:
    """Read `à elle seule`, or `chacune d'entre elles est prête`."""
    reader = PredicateReader(s, plural)
    before = k - 2 - (s[k - 1].text == "entre")
    if s[before + 1].text in ("de", "d'") and s[before].pos not in ("VERB", "ADP", "ADV"):
        if s[before].text in fr.FIXED_PAIRS:
            reader.agreeing.add(before)
        elif s[before].pos == "ADJ" or s[before].text.startswith(("lequel", "laquelle", "lesquel")):
            reader.doubtful.add(before)
    if (s[k - 1].text == "entre" and s[k - 2].text == "d'") or before in reader.agreeing:
        reader.fixed_number.add(k)
        _doubt_predicates(reader, k + 1)
    if s[k + 1].text.startswith("seul") or s[k + 1].text in ("tous", "toutes"):
        reader.agreeing.add(k + 1)
    reader.relative(k + 1 + (s[k + 1].text == ","))
    return reader


def _read_demonstrative(
    s: Sentence, k: int, plural: bool, after_preposition: bool
) -> PredicateReader:
    """Read `toutes celles qui sont prêtes`, `celle utilisée ici` or `celle que j'ai prise`."""
    reader = PredicateReader(s, plural)
    if s[k - 1].text in ("tous", "toutes") or s[k - 1].text.startswith("seul"):
        reader.agreeing.add(k - 1)
    if s[k - 2].text in fr.FIXED_PAIRS and s[k - 1].text == "de":
        reader.doubtful.add(k - 2)
    j = reader.skip_adverbs(k + 1)
    if reader.is_adjective(j):
        j = reader.adjectives(j)
    elif s[j].text.endswith(("quel", "quels", "quelle", "quelles")) or "quel" in s[j + 1].text[2:]:
        reader.doubtful.add(j if "quel" in s[j].text else j + 1)
    j = reader.relative(j)
    if after_preposition and s[k - 2].text not in fr.FIXED_PAIRS:
        _doubt_loose_adjectives(reader, j)
    else:
        _doubt_predicates(reader, j)
    return reader


def _doubt_predicates(reader: PredicateReader, start: int) -> None:
    """Doubt what later verbs say of their subject, if that may be a phrase with our pronoun."""
    s = reader.s
    for j in range(start, len(s)):
        has_own_subject = any(word.text in fr.ALL_SUBJECTS for word in s.words[max(j - 2, 0) : j])
        if s[j].finite and not has_own_subject and not s[j + 1].inverted:
            reader.read(j, sure=False, verb=True)
    _doubt_loose_adjectives(reader, start)


def _doubt_loose_adjectives(reader: PredicateReader, start: int = 0) -> None:
    """Doubt each adjective that follows no noun or verb: `une fois ouvert, jette-le`."""
    s = reader.s
    for j in range(start, len(s)):
        if j in reader.agreeing or not reader.is_detached(j) or s[j].text in fr.ASIDES:
            continue
        before = j - 1
        while s[before].pos == "ADV":
            before -= 1
        opener = s[before].text
        if opener in fr.LINKS and s[before - 1].pos == "ADJ" and before - 1 not in reader.agreeing:
            continue
        if not opener or opener in fr.LINKS or opener in ("fois", "si", "lorsque", "quand", "car"):
            reader.doubtful.add(j)
