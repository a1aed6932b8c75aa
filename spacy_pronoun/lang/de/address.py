"""German forms of address: "du" and "ihr" against "Sie", with their possessives and imperatives."""

import re
from collections.abc import Iterator

from ..address import Address, Sentence, pair_sentences
from ..en import address as signs
from ..en.address import English

_PRONOUN = re.compile(
    r"""
    (?<![\w./=<\[-])
    (?:du|dich|dir|euch|sie|ihnen|euer|(?P<stem>dein|ihr|eur(?=e))(?P<ending>e[mnrs]?|s)?)
    (?![\w/=-])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EXCLAMATION = re.compile(r"du (?:meine|liebe[rs]?) ", re.IGNORECASE)
_SINGULAR_VERB = re.compile(r"\w\wst\b")
_CLAUSE_WIDTH = 60
"""The verb of "du" is looked for within this many characters."""
_PLURAL_VERBS = "habt|seid|könnt|müsst|wollt|sollt|werdet|wisst|dürft|möchtet|solltet|könntet|wart"
_PLURAL_IHR = re.compile(rf"\b(?:{_PLURAL_VERBS}) ihr\b|\bihr (?:{_PLURAL_VERBS})\b", re.IGNORECASE)
_POLITE_VERB = re.compile(r"\s(?!kann\b)(?:\w+n|sind)\b")
_POLITE_IMPERATIVE = re.compile(r"(?:Bitte )?\w{2,40}n Sie")
_MID_SENTENCE = re.compile(r"[\w,\ufffc\ufdd0\ufdd1)“«] ?\s$")
_DIRECTORY = re.compile(r"dir|folder", re.IGNORECASE)

# Verbs that are also common nouns, such as "Suche", "Frage" and "Teile", are left out.
_USER_VERBS = """
    achte beachte besuche denk denke doppelklicke drück drücke geh gehe genieß genieße gib hör höre
    klicke komm komme kontaktiere probier probiere sag sage sei stell stelle tipp tippe trag trage
    vergiss versuche wähl wähle warte wische zieh ziehe
"""
_OTHER_VERBS = """
    aktiviere aktualisiere ändere bearbeite beende benutze bestätige bleib bleibe bring bringe
    deaktiviere entdecke entferne erstelle finde füge führe fülle hab halte hilf hol hole
    installiere iss kauf kaufe konfiguriere kopiere korrigiere lade lass lasse leg lege lies lösche
    mach mache markiere melde nimm nutze öffne pass prüfe ruf rufe schalte schau schaue schick
    schicke schließ schließe schreib schreibe sende setz setze sieh speichere sprich starte tu
    überprüfe verbinde verschiebe verwende wechsle wende wiederhole wirf zeig
"""
_VERBS = frozenset((_USER_VERBS + _OTHER_VERBS).split())
_ONLY_FOR_USERS = frozenset(_USER_VERBS.split())
_CLAUSE_OPENER = re.compile(
    r"""
    (?:^|[.!?:;,(–—\n]|\ -|\b(?:und|oder|dann|also)(?=\ )) \s{0,9}
    (?P<please>bitte,?\ )? (?P<verb>[^\W\d_]++) (?=[.!,]|\s\S) (?!\ ich\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SMALL_WORD = re.compile(
    r"""
    [.!] | \ (?:de[mnr]|die|das|(?:k?ein|mein|dies)\w{0,2}|es|ihn|ihm|sie|mir|mich|uns
               |hier|jetzt|nicht|mal|doch|auf|aus|an|zu|nach|mit)\b
    """,
    re.VERBOSE,
)


def forms_of_address(source: str, target: str) -> list[Address]:
    """Find the words with which a German segment addresses someone.

    A polite imperative always has its "Sie", so that is the word which is returned for it.

    source: The English, without markup.
    target: The German, without markup.
    RETURNS: The pronouns, possessives and imperatives, in text order.

    >>> found = forms_of_address("Enter your name.", "Gib deinen Namen ein.")
    >>> [(word.form, word.word_class, word.counterpart) for word in found]
    [('informal', 'imperative', ''), ('informal', 'possessive', 'Ihren')]
    >>> forms_of_address("They are missing.", "Sie fehlen.")
    []
    """
    english = English(source)
    found = []
    for sentence in pair_sentences(english, target):
        pronouns = list(_pronouns(sentence, english))
        found += pronouns
        if not any(word.form == "formal" for word in pronouns):
            found += _informal_imperatives(sentence)
    return sorted(found, key=lambda word: word.start)


def _pronouns(sentence: Sentence, source: English) -> Iterator[Address]:
    in_capitals = sentence.text.isupper() and len(sentence.text.split()) > 1
    for match in _PRONOUN.finditer(sentence.text):
        word = match[0].lower()
        is_acronym = match[0].isupper() and not in_capitals
        if is_acronym or word in source.words:
            continue
        start, end = sentence.start + match.start(), sentence.start + match.end()
        ending = (match["ending"] or "").lower()
        is_possessive = bool(match["stem"]) or word == "euer"
        if word == "ihr" and _PLURAL_IHR.search(_surroundings(match)):
            if not _has_polite_capital(match):
                yield Address(start, end, "informal", "pronoun", "Sie")
        elif word.startswith(("sie", "ih")):
            if not _is_polite(match, sentence.english):
                continue
            if is_possessive:
                yield Address(start, end, "formal", "possessive", f"dein{ending}")
            else:
                yield Address(start, end, "formal", "pronoun", "dir" if word == "ihnen" else "")
        elif _is_familiar(match, source):
            if is_possessive:
                yield Address(start, end, "informal", "possessive", f"Ihr{ending}")
            else:
                # "Dich", "dir" and "euch" become "sich" where they are reflexive.
                yield Address(start, end, "informal", "pronoun", "Sie" if word == "du" else "")


def _surroundings(match: re.Match[str], width: int = 10) -> str:
    return match.string[max(match.start() - width, 0) : match.end() + width]


def _has_polite_capital(match: re.Match[str]) -> bool:
    """Whether a word has a capital letter in the middle of a sentence."""
    before = match.string[max(match.start() - 3, 0) : match.start()]
    return match[0].istitle() and bool(_MID_SENTENCE.search(before))


def _is_familiar(match: re.Match[str], source: English) -> bool:
    """Tell a form of "du" or "euch" from a French name, an abbreviation or a set phrase."""
    word = match[0].lower()
    if word == "du":
        has_verb = _SINGULAR_VERB.search(_surroundings(match, _CLAUSE_WIDTH))
        is_exclamation = _EXCLAMATION.match(match.string, match.start())
        return bool(has_verb or source.addresses_reader) and not is_exclamation
    if word == "dir" and source.has(_DIRECTORY):
        return source.has(signs.YOU)
    # With a capital, "Euch" and "Euer" are how one speaks to a king, which is neither form.
    return not (word.startswith("eu") and _has_polite_capital(match))


def _is_polite(match: re.Match[str], source: English) -> bool:
    """Tell "Sie", "Ihnen" and "Ihr" from the third persons that differ only by their capital."""
    if match[0].islower():
        return False
    if _has_polite_capital(match):
        # People often capitalise the third person by mistake.
        if source.addresses_reader or not source.has(signs.THIRD_PERSON):
            return True
        return bool(_POLITE_IMPERATIVE.fullmatch(match.string, 0, match.end()))
    if match[0] == "Sie" and not _POLITE_VERB.match(match.string, match.end()):
        return False
    you, rival = (signs.YOUR, signs.THEIR) if match["stem"] else (signs.YOU, signs.THEY)
    return source.has(you) and (source.has(signs.OPENS_WITH_YOU) or not source.has(rival))


def _informal_imperatives(sentence: Sentence) -> Iterator[Address]:
    """Yield the singular imperatives that are spoken to a person.

    The same forms report progress in the first person ("Speichere Datei…") and label commands to
    the program ("Zeige Vorschau"), so the English has to show a request.
    """
    source = sentence.english
    for match in _CLAUSE_OPENER.finditer(sentence.text):
        verb = match["verb"].lower()
        if verb not in _VERBS or verb in source.words:
            continue
        if source.has(signs.PROGRESS) and not match["please"]:
            continue
        is_for_user = verb in _ONLY_FOR_USERS and source.has(signs.USER_COMMAND)
        is_clear = bool(match["please"]) or source.has(signs.PLEASE) or is_for_user
        # A command to the program is a label, or a sentence that drops its articles.
        is_prose = source.has(signs.SENTENCE) and _SMALL_WORD.match(sentence.text, match.end())
        if is_clear or (source.has(signs.COMMAND) and is_prose):
            start, end = (sentence.start + offset for offset in match.span("verb"))
            yield Address(start, end, "informal", "imperative", doubtful=not is_clear)
