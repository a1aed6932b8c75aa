"""French forms of address: "tu" against "vous", with their possessives and imperatives."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..address import Address, Sentence, WordClass, pair_sentences
from ..en import address as signs
from ..en.address import English

_INFORMAL: dict[str, tuple[WordClass, str]] = {
    **dict.fromkeys(("tu", "te", "t'", "t’", "toi"), ("pronoun", "vous")),
    **dict.fromkeys(("ton", "ta"), ("possessive", "votre")),
    "tes": ("possessive", "vos"),
    **dict.fromkeys(("tien", "tienne"), ("possessive", "vôtre")),
    **dict.fromkeys(("tiens", "tiennes"), ("possessive", "vôtres")),
}
"""The class and the formal counterpart of each informal word."""
_PRONOUN = re.compile(
    r"""
    (?<![\w./=]) (?:
        (?:vous|v[oô]tres?|vos|tu|toi)(?![\w/=])
        | (?<!-)(?:te|ton|ta|tes)(?=\ +[\w«"“])
        | t['’](?!(?:ils?|elles?|on)\b)(?=[aeiouyhàâéèêîôœ])
        | (?:(?<=\bl[ea]\ )|(?<=\b[ld]es\ )|(?<=\b[da]u\ )|(?<=\baux\ ))tien(?:ne)?s?(?![\w-])
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NOT_ADDRESS = re.compile(
    r"""
    \b(?:
        rendez[-‐‑\ ]vous | garde.à.vous | s['’]il.vous.pla[iî]t | m['’]as-tu-vu | à\ tu\ et\ à\ toi
        # The participle of "taire", and the verb "tenir".
        | (?:s['’](?:est|était|être)|suis|avoir)\ tu | (?:je|qu['’](?:il|elle|on))\ l[ea]s?\ tien\w*
        # The noun "ton".
        | (?<!-)(?:le|un|du|au|ce|[ms]on|leur|quel|bon|demi|chaque|quart\ de)[\ -]ton
        | (?<=\bton\ )ton | (?<=otre\ )ton | (?<=\ble\ même\ )ton
        | ton\ sur\ ton | ton\ (?:de|du|des|sur)
    )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TONE = re.compile(r"tone|\b(?:tons?|shades?|hues?|pitch|tints?)\b", re.IGNORECASE)
_YOUR_TONE = re.compile(r"\byour (?:\w+ )?\w{0,9}tone", re.IGNORECASE)
_SEVERAL = re.compile(
    r"""
    \b(?:
        vous\ (?:tous|toutes|deux|trois|autres)(?!\ (?:les|ces|vos|mes)\b) | vous-mêmes
        | (?:entre|parmi)\ vous | vous\ \w+ez\ tou(?:te)?s(?!\ (?:les|ces|vos|mes)\b)
        | (?:vous\ (?:n['’])?(?:êtes|étiez|serez)|êtes-vous|soyez)\ (?:(?:pas|très|bien|si|trop)\ )?
          (?:tous|toutes|[ld]es|[mn][eo]s|\w+(?:és|ées|ts|tes|ues|ûrs|les|nus))
        | toi\ et
        | mesdames | messieurs | les\ (?:gars|filles|amis|enfants)(?=\ ?[,!?]) | chers | chères
        | (?:bonjour|salut|merci|bienvenue)\ (?:à\ tous|à\ toutes|tout\ le\ monde)
    )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)

_USER_VERBS = """
    appuie choisis clique double-clique oublie patiente réessaie réessaye saisis sois viens
"""
"""No tooltip opens with these: only a person does them, or the third person is spelled apart."""
_OTHER_VERBS = """
    accepte achète active actualise aide ajoute allume annule appelle apprends arrête attends
    attrape bois change cherche coche colle commence configure confirme connecte consulte contacte
    continue copie corrige crée découvre demande déplace désactive dis donne écoute écris efface
    enregistre entre envoie essaie essaye éteins évite fais ferme finis garde glisse imagine
    indique insère installe invite jette joue laisse lance lis maintiens mange mets modifie montre
    note ouvre parle partage passe pense prends profite recommence redémarre regarde rejoins
    relance remplace remplis renseigne réponds reste retourne reviens sauvegarde sélectionne sors
    supprime tape télécharge touche trouve utilise va vas vérifie visite
"""
_VERBS = frozenset((_USER_VERBS + _OTHER_VERBS).split())
_ONLY_FOR_USERS = frozenset(_USER_VERBS.split())
_CLAUSE_OPENER = re.compile(
    r"""
    (?P<before>^|[.!?:;,(–—\n]|\ -|\b(?:puis|et|ou|alors)(?=\ )) \s{0,9}
    (?:(?:ne\ |n['’]) (?:l[ea]\ |les\ |l['’])?)?
    (?P<verb>(?:double-)?[^\W\d_]++)
    (?: (?P<clitic>-(?:moi|nous|lui|leur|les?|la|y|en))(?![\w-]) | (?=\ ?[.!,]|\s\S) )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TRY_AGAIN = re.compile(r"essa[iy]e (?:encore|à nouveau|de nouveau|plus tard)", re.IGNORECASE)
_OBJECT = re.compile(r" (?:une?|l[ea]|les|des|ce|cet|cette|ces)\b| l['’]|[.!]| !")
_FORMAL_VERB = re.compile(
    r"(?<![\w.'’-])(?:n['’])?(?!allez ?[,!])(?P<verb>[^\W\d_]{2,30}ez|faites|dites)\b",
    re.IGNORECASE,
)
_VOUS = re.compile(r"\bvous\b", re.IGNORECASE)
_NOT_VERBS = frozenset({"assez", "chez", "merguez", "suez", "rendez"})


def forms_of_address(source: str, target: str) -> list[Address]:
    """Find the words with which a French segment addresses someone.

    source: The English, without markup.
    target: The French, without markup.
    RETURNS: The pronouns, possessives and imperatives, in text order.

    >>> found = forms_of_address("Click your name.", "Clique sur ton nom.")
    >>> [(word.form, word.word_class, word.counterpart) for word in found]
    [('informal', 'imperative', ''), ('informal', 'possessive', 'votre')]
    >>> forms_of_address("Open the file", "Ouvre le fichier")
    []
    """
    english = English(source)
    found = []
    for sentence in pair_sentences(english, target):
        pronouns = list(_pronouns(sentence, english))
        found += pronouns
        if not any(word.form == "formal" for word in pronouns):
            # Beside "vous" or "votre", such a verb describes what the program does.
            found += _informal_imperatives(sentence)
        found += _formal_imperatives(sentence, english)
    if any(word.form == "formal" for word in found) and _suggests_several(source, target):
        found = [replace(word, may_be_plural=word.form == "formal") for word in found]
    return sorted(found, key=lambda word: word.start)


def _suggests_several(source: str, target: str) -> bool:
    return bool(signs.SEVERAL.search(source) or _SEVERAL.search(target))


def _pronouns(sentence: Sentence, source: English) -> Iterator[Address]:
    if not _PRONOUN.search(sentence.text):
        return
    text = _without_set_phrases(sentence.text)
    in_capitals = sentence.text.isupper() and len(sentence.text.split()) > 1
    for match in _PRONOUN.finditer(text):
        word = match[0].lower()
        is_acronym = word.isalpha() and match[0].isupper() and not in_capitals
        if word in source.words or is_acronym:
            continue
        if word == "ton" and not _ton_is_possessive(sentence.english):
            continue
        start, end = sentence.start + match.start(), sentence.start + match.end()
        if word in _INFORMAL:
            # These are one slip of the finger from "le", "la" and "les".
            doubtful = word in ("te", "ta", "tes") and not source.addresses_reader
            yield Address(start, end, "informal", *_INFORMAL[word], doubtful=doubtful)
        elif word == "vous":
            yield Address(start, end, "formal", "pronoun")
        else:
            yield Address(start, end, "formal", "possessive", "tes" if word == "vos" else "")


def _without_set_phrases(text: str) -> str:
    """Write over the phrases that address nobody, and keep the offsets of all other words."""
    return _NOT_ADDRESS.sub(lambda match: "x" * len(match[0]), text)


def _ton_is_possessive(source: English) -> bool:
    return source.has(_YOUR_TONE) if source.has(_TONE) else source.addresses_reader


def _formal_imperatives(sentence: Sentence, source: English) -> Iterator[Address]:
    """Yield the verbs in "-ez" of a sentence that has no "vous" to be their subject."""
    verbs = list(_FORMAL_VERB.finditer(sentence.text))
    if not verbs or _VOUS.search(_without_set_phrases(sentence.text)):
        return
    for match in verbs:
        verb = match["verb"].lower()
        if verb in _NOT_VERBS or verb in source.words:
            continue
        # "Faites" and "dites" are also participles, which never open a sentence.
        if verb.endswith("ez") or match["verb"].istitle():
            start, end = match.span("verb")
            yield Address(sentence.start + start, sentence.start + end, "formal", "imperative")


def _informal_imperatives(sentence: Sentence) -> Iterator[Address]:
    """Yield the singular imperatives that cannot well be anything else.

    Most are spelled like the third person, with which French tooltips describe a command: "Ouvre
    le fichier" is both "Open the file" and "Opens the file".
    """
    source = sentence.english
    for match in _CLAUSE_OPENER.finditer(sentence.text):
        verb = match["verb"].lower()
        if verb not in _VERBS or (verb in source.words and not match["clitic"]):
            continue
        is_only_for_users = verb in _ONLY_FOR_USERS or _TRY_AGAIN.match(
            sentence.text, match.start("verb")
        )
        is_command = source.has(signs.COMMAND) or source.has(signs.PLEASE)
        # Many of these verbs are also nouns, such as "aide" and "reste", which take no object.
        opens_sentence = not match["before"] and _OBJECT.match(sentence.text, match.end())
        is_clear = (
            match["clitic"]
            or (is_only_for_users and is_command)
            or (opens_sentence and source.has(signs.OPENS_WITH_PLEASE))
        )
        is_spoken = source.has(signs.EXCLAMATION) or source.has(signs.SPEAKER)
        is_likely = is_spoken or source.has(signs.OPENS_WITH_PLEASE)
        if is_clear or (is_command and is_likely and not match["before"] and verb != "entre"):
            start, end = (sentence.start + offset for offset in match.span("verb"))
            yield Address(start, end, "informal", "imperative", doubtful=not is_clear)
