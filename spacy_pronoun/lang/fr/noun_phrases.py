"""The possible antecedents in French text, each with the agreements that it allows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from spacy.tokens import Doc

from ..grammar import Agreement, GenderEvidence, NounPhrase
from . import function_words as fr
from . import genders
from . import noun_classes as nouns
from .forms import GENDERS, NUMBERS, agreements
from .heads import Head, find_heads, is_adjective, noun_text
from .sentences import Sentence, read_sentences
from .wordlists import words

_OF = words("de d' des du")
_CONJUNCTIONS = words("et ou ni &")
_FARTHEST_VERB = 15
_EVIDENCE = ("glossary", "text", "lexicon", "ending", "none")
"""From the strongest to the weakest."""
_NEW_CLAUSE = words("je j' tu il ils elle elles on c' ce : ;")

Role = Literal["subject", "object", "prepositional", "other"]


def find_noun_phrases(doc: Doc, glossary: Mapping[str, str]) -> list[NounPhrase]:
    """Find the nouns, names and coordinations that a pronoun might stand for.

    doc: A French Doc with parts of speech and morphology.
    glossary: A project's own gender, "Masc" or "Fem", for words that are keyed in lower case.
    RETURNS: The phrases in the order of their heads. A phrase takes in what stands in apposition
        to its noun, and the rest of a compound: `la facture %s`, `la boîte de dialogue`.
    """
    sentences = [(s, list(find_heads(s))) for s in read_sentences(doc)]
    determined: dict[str, set[str]] = defaultdict(set)
    for s, heads in sentences:
        for head in heads:
            if gender := _gender_before(s, head):
                determined[genders.singular(s[head.noun].text)].add(gender)
    found: list[NounPhrase] = []
    for s, heads in sentences:
        phrases = [_describe(s, head, glossary, determined) for head in heads]
        found += _coordinations(s, heads, phrases)
        found += _share_with_complements(s, heads, phrases)
    return sorted(found, key=lambda phrase: phrase.head)


def _describe(
    s: Sentence, head: Head, glossary: Mapping[str, str], determined: Mapping[str, set[str]]
) -> NounPhrase:
    """Describe one noun or name.

    determined: The genders that determiners give to each noun, anywhere in the Doc.
    """
    word = s[head.noun]
    noun = noun_text(word)
    evidence: GenderEvidence
    listed, evidence = (agreements(), "none") if head.is_name else genders.look_up(noun)
    if noun in nouns.PARTITIVES:
        listed, evidence = frozenset([Agreement(*nouns.PARTITIVES[noun])]), "text"
    elif nouns.PRENOMINAL.fullmatch(noun) and not head.is_name:
        # In `l'autre` or `les mêmes`, the noun is left out.
        listed |= agreements(GENDERS, [number for _, number in listed])
    numbers = _numbers(s, head, listed)
    fitting = [gender for gender, number in listed if number in numbers]
    possible = set(fitting or (gender for gender, _ in listed))

    shown = _gender_before(s, head)
    if not shown and (evidence != "lexicon" or len(possible) > 1):
        shown = _gender_after(s, head, numbers)
        elsewhere = determined.get(genders.singular(word.text), ())
        if not shown and len(elsewhere) == 1 and word.text.isalpha():
            (shown,) = elsewhere
    is_person = not head.is_name and genders.names_person(noun)
    if own := _glossary_gender(s, head, glossary):
        possible, evidence = {own}, "glossary"
    elif is_person and (either := genders.person_genders(noun, _gender_before(s, head))):
        possible, evidence = set(either), "text"
    elif shown:
        possible, evidence = {shown}, "text"

    allowed = agreements(possible, numbers)
    if noun == "plupart":
        allowed, possible = agreements(GENDERS, ["Plur"]), set(GENDERS)
    elif noun in nouns.COLLECTIVES and not head.is_name:
        allowed |= agreements([*possible, "Masc"], ["Plur"])
    return NounPhrase(
        head=word.last_token if "-" in noun and not word.nominal else word.token,
        start=s[head.start].token,
        end=s[head.end - 1].last_token + 1,
        kind="name" if head.is_name else "person" if is_person else "thing",
        allowed=allowed,
        evidence=evidence if len(possible) == 1 else "none",
        role=_role(s, head.start, head.end),
    )


def _glossary_gender(s: Sentence, head: Head, glossary: Mapping[str, str]) -> str:
    """Look up the whole of a name such as `Google Drive`, and then its first word."""
    if not glossary:
        return ""
    whole = s.text[s[head.noun].start : s[head.end - 1].end].lower().strip(' \xa0"»”')
    noun = noun_text(s[head.noun])
    return glossary.get(whole) or glossary.get(noun) or glossary.get(genders.singular(noun), "")


def _numbers(s: Sentence, head: Head, listed: frozenset[Agreement]) -> tuple[str, ...]:
    determiner = "" if head.determiner is None else s[head.determiner].text
    optional_plural = s.text.startswith(("(s)", "(x)"), s[head.noun].end)
    if optional_plural or determiner in nouns.DISTRIBUTIVE:
        return NUMBERS
    if determiner in nouns.DETERMINERS:
        return (nouns.DETERMINERS[determiner][1],)
    return tuple({number for _, number in listed})


def _gender_before(s: Sentence, head: Head) -> str:
    """Return the gender that the determiner or an adjective before the noun shows, if any."""
    plural = s[head.noun].text.endswith(("s", "x"))
    for k in range(head.start, head.noun):
        text = s[k].text
        if text in nouns.DETERMINERS:
            gender = genders.determiner_gender(text, s[k + 1].text)
        elif text in fr.ADVERBS:
            continue
        else:
            gender = genders.adjective_gender(text, plural)
        if gender:
            return gender
    if nouns.PRENOMINAL.fullmatch(s[head.noun].text) and not head.is_name:
        return genders.adjective_gender(s[head.noun].text, plural)
    return ""


def _gender_after(s: Sentence, head: Head, numbers: tuple[str, ...]) -> str:
    """Return the gender of an adjective right after the noun, if it cannot be another noun's."""
    word = s[head.noun + 1]
    if head.determiner is None or len(numbers) > 1 or not (word.pos == "ADJ" or word.participle):
        return ""
    if _role(s, head.start, head.end) == "prepositional" and s[head.start - 1].pos != "VERB":
        return ""
    if s[head.start - 1].text in _CONJUNCTIONS:
        return ""
    return genders.adjective_gender(word.text, numbers == ("Plur",))


def _role(s: Sentence, start: int, end: int) -> Role:
    before = start - 1
    if s[before].pos == "ADP" or s[before].text in _OF or s[start].text in ("du", "au", "aux"):
        return "prepositional"
    if s[start].text == "des" and s[before].pos in ("NOUN", "PROPN", "ADJ", "PRON"):
        return "object" if s[before].inverted else "prepositional"
    while s[before].pos == "ADV" or s[before].inverted:
        before -= 1
    if s[before].verbal:
        return "other" if s[before].text in fr.ETRE else "object"
    for word in s.words[end : end + _FARTHEST_VERB]:
        if word.text in _NEW_CLAUSE:
            break
        if word.finite:
            return "other" if "Person=2" in word.morph else "subject"
    return "other"


def _only_adjectives(s: Sentence, start: int, end: int) -> bool:
    """Whether the words of a range can all describe the noun before them."""
    return all(
        word.pos in ("ADJ", "ADV", "NUM") or word.participle or is_adjective(word)
        for word in s.words[start:end]
    )


def _governs(s: Sentence, first: Head, second: Head) -> bool:
    """Whether the second phrase is a complement of the first, with `de` or without an article."""
    link = second.start if s[second.start].text in _OF else second.start - 1
    bare = second.determiner is None and s[link].text in ("à", "en")
    linked = link >= first.end and (s[link].text in _OF or bare)
    return linked and _only_adjectives(s, first.end, link)


def _share_with_complements(
    s: Sentence, heads: list[Head], phrases: list[NounPhrase]
) -> list[NounPhrase]:
    """Let a noun and its complement stand for each other, where a pronoun could follow either.

    That is so of quantities, as in `une série de tests`. A complement without an article, as in
    `un fichier de configuration`, is mostly part of its noun's name, so it allows what that does.
    """
    shared = list(phrases)
    for i, (first, second) in enumerate(pairwise(heads)):
        if not _governs(s, first, second):
            continue
        noun = genders.singular(s[first.noun].text)
        picks = s[first.noun].text in nouns.PARTITIVES
        if noun == "plupart":
            complement = phrases[i + 1]
            shared[i] = replace(shared[i], allowed=complement.allowed, evidence=complement.evidence)
            continue
        if picks or noun in nouns.QUANTIFIERS:
            shared[i] = replace(shared[i], allowed=shared[i].allowed | phrases[i + 1].allowed)
        if picks or noun in nouns.QUANTIFIERS or second.determiner is None:
            shared[i + 1] = replace(
                shared[i + 1], allowed=shared[i + 1].allowed | shared[i].allowed
            )
    return shared


def _coordinations(
    s: Sentence, heads: list[Head], phrases: list[NounPhrase]
) -> Iterator[NounPhrase]:
    """Yield a phrase for each conjunction that joins noun phrases."""
    for last in range(1, len(heads)):
        link = heads[last].start - 1
        link -= s[link].pos == "ADP"
        link -= s.phrase(link - 1, link + 1) in ("ainsi que ", "ainsi qu' ")
        if s[link].text not in _CONJUNCTIONS and s.phrase(link, link + 1) != "ainsi ":
            continue
        if not _only_adjectives(s, heads[last - 1].end, link - (s[link - 1].text == ",")):
            continue
        first, conjuncts = _conjuncts(s, heads, phrases, last)
        allowed = set()
        if any("Masc" in conjunct for conjunct in conjuncts):
            allowed.add(Agreement("Masc", "Plur"))
        if all("Fem" in conjunct for conjunct in conjuncts):
            allowed.add(Agreement("Fem", "Plur"))
        members = phrases[first : last + 1]
        if s[link].text != "et" and s[link].text != "&":
            allowed.update(*(member.allowed for member in members))
        weakest = max((member.evidence for member in members), key=_EVIDENCE.index)
        role = _role(s, heads[first].start, heads[last].end)
        start, end = members[0].start, members[-1].end
        yield NounPhrase(
            s[link].token, start, end, "coordination", frozenset(allowed), weakest, role
        )


def _conjuncts(
    s: Sentence, heads: list[Head], phrases: list[NounPhrase], last: int
) -> tuple[int, list[set[str]]]:
    """Return the first phrase of a list that ends at `last`, and each item's possible genders.

    In `la copie du fichier et la page`, either `copie` or `fichier` may be the item.
    """
    conjuncts = [{gender for gender, _ in phrases[last].allowed}]
    i = last - 1
    while True:
        conjuncts.append({gender for gender, _ in phrases[i].allowed})
        while i and _governs(s, heads[i - 1], heads[i]):
            i -= 1
            if heads[i + 1].determiner is None and heads[last].determiner is not None:
                conjuncts[-1].clear()
            conjuncts[-1].update(gender for gender, _ in phrases[i].allowed)
        comma = heads[i].start - 1
        if not (i and s[comma].text == "," and _only_adjectives(s, heads[i - 1].end, comma)):
            return i, conjuncts
        if phrases[i - 1].role == "prepositional" and phrases[i].role != "prepositional":
            return i, conjuncts
        i -= 1
