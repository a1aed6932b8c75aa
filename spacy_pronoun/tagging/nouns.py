"""Noun gender and number, made steadier than a teacher gives them.

A noun's gender is a fact about its type, so the teacher's votes are pooled, and weighed with the
word's ending and with the determiners and adjectives that it stands by in a raw corpus.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain, pairwise

from .labels import parse, with_features
from .sampling import rough_words

Votes = Mapping[str, Counter[str]]

_DETERMINER_WEIGHT = 4
_ADJECTIVE_WEIGHT = 1
_SUFFIX_WEIGHT = 4
_PURE = 0.97
"""A determiner or adjective shows a gender if this share of its votes agree."""
_SECOND_GENDER = 0.04
"""A noun has a second gender if this share of its determiners show it."""
_LONGEST_ENDING = 6


def noun_genders(votes: Votes, sentences: Iterable[str]) -> dict[str, str]:
    """Return each noun's gender, or its genders from the commonest down, as `Masc,Fem`."""
    taught = {word: _values(counts, "Gender", "NOUN") for word, counts in votes.items()}
    taught = {word: genders for word, genders in taught.items() if genders}
    if not taught:
        return {}
    determined, qualified = _count_neighbours(votes, sentences, taught)
    singulars = _singulars(votes, determined)
    for plural, singular in singulars.items():
        for counts in taught, qualified:
            counts[singular] = counts.get(singular, Counter()) + counts.get(plural, Counter())
    endings = _count_endings({word: determined[word] for word in taught if word in determined})
    genders = {}
    for word in taught.keys() | determined.keys() | singulars.keys():
        base = singulars.get(word, word)
        articles, adjectives, opinions = (
            counts.get(base, Counter()) for counts in (determined, qualified, taught)
        )
        lengths = range(_LONGEST_ENDING, 0, -1)
        known = (endings[base[-n:]] for n in lengths if base[-n:] in endings)
        alike = next(known, Counter())
        scores = {
            gender: _DETERMINER_WEIGHT * articles[gender]
            + _ADJECTIVE_WEIGHT * adjectives[gender]
            + _SUFFIX_WEIGHT * alike[gender] / (alike.total() + 1)
            + opinions[gender] ** 0.5
            for gender in sorted(articles + opinions + alike)
        }
        if scores:
            usual, *others = sorted(scores, key=scores.__getitem__, reverse=True)
            least = max(3, _SECOND_GENDER * articles.total())
            genders[word] = ",".join([usual, *(g for g in others if articles[g] >= least)])
    return genders


def mend_nouns(
    norms: Sequence[str], labels: Sequence[str], genders: Mapping[str, str]
) -> list[str]:
    """Give each noun its type's gender, and let its determiner settle what is left open."""
    mended = list(labels)
    for i, label in enumerate(labels):
        tag, features = parse(label)
        if tag != "NOUN":
            continue
        changes = {}
        given = _determiner_features(labels, i)
        if norms[i] in genders:
            own = genders[norms[i]].split(",")
            changes["Gender"] = given["Gender"] if given.get("Gender") in own else own[0]
        if "Number" not in features:
            changes["Number"] = given.get("Number", "Sing")
        if not changes.items() <= features.items():
            mended[i] = with_features(label, **changes)
    return mended


def _is_determiner(label: str) -> bool:
    tag, features = parse(label)
    return tag == "DET" or (tag == "ADP" and "Number" in features)


def _determiner_features(labels: Sequence[str], i: int) -> Mapping[str, str]:
    for label in reversed(labels[max(i - 3, 0) : i]):
        if _is_determiner(label):
            return parse(label)[1]
        if label.startswith("NUM"):
            return {"Number": "Plur"}
        if not label.startswith("ADJ"):
            break
    return {}


def _values(counts: Counter[str], feature: str, tag: str) -> Counter[str]:
    """Count a feature's values among the labels that have the tag."""
    values: Counter[str] = Counter()
    for label, count in counts.items():
        own_tag, features = parse(label)
        if own_tag == tag and feature in features:
            values[features[feature]] += count
    return values


def _one_gender(votes: Votes, fits: Callable[[str], bool], share: float) -> dict[str, str]:
    """Return the words of a class that nearly always show the same gender."""
    words = {}
    for word, counts in votes.items():
        genders: Counter[str] = Counter()
        for label in filter(fits, counts):
            genders[parse(label)[1].get("Gender", "")] += counts[label]
        if genders.total() > share * counts.total():
            gender, count = genders.most_common(1)[0]
            if gender and count >= max(_PURE * genders.total(), 5):
                words[word] = gender
    return words


def _count_neighbours(
    votes: Votes, sentences: Iterable[str], nouns: Container[str]
) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    """Count the genders of the determiners before each word, and of the adjectives by each noun."""
    determiners = _one_gender(votes, _is_determiner, 0.5)
    adjectives = _one_gender(votes, lambda label: label.startswith("ADJ"), 0.9)
    pairs = Counter(chain.from_iterable(pairwise(rough_words(text)) for text in sentences))
    determined: dict[str, Counter[str]] = defaultdict(Counter)
    qualified: dict[str, Counter[str]] = defaultdict(Counter)
    for (first, second), count in pairs.items():
        if first in determiners and second[0].isalpha():
            determined[second][determiners[first]] += count
        for noun, adjective in (first, second), (second, first):
            if adjective in adjectives and noun in nouns:
                qualified[noun][adjectives[adjective]] += 1
    return determined, qualified


def _count_endings(determined: Votes) -> dict[str, Counter[str]]:
    """Count the genders of the nouns with each ending, in the singular and with an added s."""
    endings: dict[str, Counter[str]] = defaultdict(Counter)
    for word, genders in determined.items():
        gender = max(sorted(genders), key=genders.__getitem__)
        for form in word, word + "s":
            for length in range(1, min(len(form), _LONGEST_ENDING) + 1):
                endings[form[-length:]][gender] += 1
    return {ending: genders for ending, genders in endings.items() if genders.total() >= 3}


def _singulars(votes: Votes, determined: Votes) -> dict[str, str]:
    """Pair plural nouns, whose determiners seldom show gender, with their singulars."""
    singulars = {}
    for word, counts in votes.items():
        numbers = _values(counts, "Number", "NOUN")
        if numbers["Plur"] <= numbers["Sing"] or len(word) < 4:
            continue
        for stem in word[:-1], word[:-2]:
            evidence = determined.get(stem, Counter()).total()
            known = evidence or _values(votes.get(stem, Counter()), "Number", "NOUN")["Sing"]
            if known and determined.get(word, Counter()).total() <= max(1, evidence / 4):
                singulars[word] = stem
                break
    return singulars
