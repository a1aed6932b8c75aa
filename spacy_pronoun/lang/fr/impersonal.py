"""Pronouns that stand for no noun: the `il` of `il faut`, and the `le` of `je le sais`."""

import re

from . import function_words as fr
from .inflection import load_inflections
from .lexicon import noun_agreements
from .sentences import UNSEEN, Sentence
from .wordlists import alternatives, pattern, words

_REACH = 24
"""How many words after the verb can show that a construction is impersonal."""
_LONGEST_ASIDE = 12

_TO = "<to>"
"""Stands in an outline for `de` before an infinitive."""
_MARKS = {"NUM": "<number>", UNSEEN: "<unseen>"}
_KEPT_ADVERBS = words("mieux tard tôt ainsi y en peu beaucoup trop assez combien autrement")

_ANY = r"(?:\S+ )"
_THAT = r"(?:que|qu') "
_CLAUSE = rf"(?:{_TO} |{_THAT})"
_DATIVE = r"(?:(?:me|m'|te|t'|lui|nous|vous|leur) )"
_AVOIR = alternatives(" ".join(sorted(fr.AVOIR)))
_ETRE = alternatives(" ".join(sorted(fr.ETRE)))
_MODAL = alternatives(
    r"""peut pou[rv]\w+ puisse pu doi[tv]\w* dev(?:ait|ra|rait|oir) dû va allait sembl\w+
    para[iî]\w+ (?:risqu|vien|venai|continu)\w*_<to> commenc\w+_à"""
)
_HELPERS = rf"(?:{_DATIVE}?(?:{_AVOIR} (?:<participle> )?)?{_MODAL} (?:<infinitive> )?)*"
_COPULA = rf"(?:{_ETRE}|sembl\w+|(?:ap)?par[aîu]\w*|dev[ie]\w+|rest\w+|demeur\w+|av[èé]r\w+)"
_INDEFINITE = alternatives(
    r"""une? des? d' du plusieurs quelques? aucune? rien beaucoup peu trop assez certaine?s
    différente?s diverse?s tant moins quelqu'un personne <number> <unseen>"""
)
_JUDGEMENTS = alternatives(
    """(?:im)?possible (?:im)?probable important nécessaire vrai faux clair évident essentiel
    (?:in)?utile préférable indispensable urgent bon (?:a)?normal intéressant interdit crucial rare
    vital prévu admis prouvé avéré dommage certain entendu exact fréquent courant impératif
    (?:dé)?conseillé recommandé souhaitable regrettable naturel logique étrange curieux étonnant
    surprenant (?:in)?acceptable (?:in)?admissible (?:in)?concevable indéniable incontestable
    manifeste obligatoire primordial fondamental capital vraisemblable dit écrit indiqué précisé
    établi connu convenu attendu garanti supposé requis exclu exigé demandé décidé juste mieux"""
)
_SAID_OF_SOMEONE = alternatives(
    """(?:in)?capable susceptible chargé obligé libre content heureux sûr certain responsable tenu
    forcé contraint fier désolé ravi triste conscient fatigué las accusé soupçonné impatient
    curieux pressé loin près coupable digne furieux surpris en"""
)
_CONSTRUCTIONS = [
    rf"y (?:en )?{_AVOIR} (?!<participle>)",
    rf"(?:en )?(?:{_AVOIR} )?(?:faut|faudr\w+|fall\w+|faille|pleu[tv]\w*|neige|neigeait) ",
    rf"s' (?:en )?(?:{_ETRE} (?:<participle> )?)?(?:agi|ensui)",
    rf"(?:{_AVOIR} )?(?:<participle> )?(?:suffi|import|incomb)\w* {_ANY}{{0,7}}?{_CLAUSE}",
    rf"(?:convien|conven|appart[ie]|revien)\w+ (?:(?:à|au|aux) {_ANY}{{1,6}}?)?{_TO}",
    rf"(?:convien|conven|arriv|advien|ressor|résult|découl)\w+ {_CLAUSE}",
    rf"(?:{_ETRE} |{_AVOIR} )?(?:<participle> )?(?:sembl|(?:ap)?par[aîu])\w* {_THAT}"
    r"(?!lorsqu|si |s' il|quand |après |une fois )",
    rf"(?:exist|subsist|manqu|rest)\w+ (?:{_THAT})?(?!de |d' ){_INDEFINITE} ",
    r"(?:exist|subsist|rest)\w+ (?:de|d') ",
    r"(?:exist|manqu|rest)\w+ (?:le|la|les|l') ",
    rf"rest\w+ (?:{_THAT}|à <infinitive>)",
    rf"(?:se|s' {_ETRE}) (?:<participle> )?(?:pass|produi)\w+ (?!de |d' |du ){_INDEFINITE} ",
    rf"{_ETRE} (?:<participle> )?arrivé (?:{_CLAUSE}|{_INDEFINITE} )",
    rf"se (?:peut|pou\w+|trouv\w+|fai\w+) {_THAT}",
    rf"s' (?:{_ETRE} (?:<participle> )?)?av[èé]r\w+ {_THAT}",
    r"en (?:exist|rest|manqu|résult|découl|ressor|demeur|va |ira |allait )",
    rf"en {_ETRE} (?:ainsi|autrement|de même|rien|question)",
    r"va (?:de soi|sans dire)",
    rf"{_ANY}{{0,4}}(?:pleuvoir|neiger|neigé) ",
    rf"{_AVOIR} (?:beaucoup |trop )?(?:<participle> )?plu (?!à|au)",
    rf"exist\w+ (?:en|dans|à|au|aux|sur|pour|entre) {_ANY}{{1,3}}?(?!de |d' |du ){_INDEFINITE} ",
    rf"{_AVOIR} (?:<participle> )?été (?:<participle> )?(?:procédé|fait (?:mention|référence)) ",
    rf"empêche {_THAT}",
    rf"(?:{_AVOIR} )?(?:mieux (?:<participle> )?valu|va(?:ut|udr\w+|lait|ille) mieux)",
    rf"ser[tv]\w* à rien {_TO}",
    rf"tien\w+ {_THAT}à ",
    rf"(?:{_AVOIR} (?:<participle> )?)?(?:fai\w+|fera\w*|fasse) (?:trop |assez )?"
    r"(?:beau|bon|chaud|froid|frais|nuit|noir|gris|sombre|jour|sec|mauvais|aucun doute) ",
    rf"{_ETRE} (?:trop )?(?:midi|minuit|tard|tôt|l' heure|(?:grand )?temps|(?:hors de )?question"
    r"|besoin|une fois|<number> heures?|à (?:<infinitive> )?(?:noter|remarquer|craindre|espérer))",
    rf"{_ETRE} (?:de|d'|du|dans) {_ANY}{{1,6}}?{_TO}",
    rf"{_ETRE} (?:<participle> )?(?:procédé à|fait (?:appel|mention|référence|usage)|tenu compte)",
]
_PREDICATE = rf"(?:s' |se )?(?:{_AVOIR} )?(?:(?:<participle> )?{_COPULA} )+(?:trop |assez |peu )?"
_CONSTRUCTIONS += [
    rf"{_PREDICATE}(?:<participle> )?{_JUDGEMENTS} (?:(?:pour|à|de) {_ANY}{{1,4}}?)?{_THAT}",
    rf"{_PREDICATE}(?:<participle> )?{_JUDGEMENTS} {_ANY}{{0,7}}?{_TO}(?<!afin {_TO})",
    rf"{_PREDICATE}(?:(?:im)?possible|recommandé|conseillé|nécessaire) (?:de|d') ",
    rf"{_PREDICATE}(?!(?:<participle> )?{_SAID_OF_SOMEONE} )(?:<participle> )?\w+ "
    rf"(?:(?:et|ou) \w+ |pour {_ANY}{{1,3}}?)?{_TO}",
]
_IMPERSONAL = re.compile(rf"{_HELPERS}{_DATIVE}?(?:{'|'.join(_CONSTRUCTIONS)})")
_JUDGES_CLAUSE = re.compile(
    rf"{_HELPERS}{_PREDICATE}(?!(?:<participle> )?(?:{_SAID_OF_SOMEONE}|tel|convaincu|persuadé) )"
    rf"(?:<participle> )?\w+ {_THAT}"
)
"""Any adjective before `que`, which counts unless it is compared or restricted."""
_BEFORE_OTHER_QUE = words("ne n' plus moins aussi si autant tellement mieux")
_NO_NOUNS = words("cela ça ceci quelqu'un quiconque tout rien")
_WITH_DATIVE = re.compile(
    rf"{_DATIVE}(?:pla[iî]t |semble (?:[.!] )?$|arriv\w+ (?:le|la|{_INDEFINITE}) "
    rf"|sembl\w+ (?:<infinitive>|{_AVOIR})|(?:en )?(?:reste|manque)\w* \w)"
)
_SET_PHRASES = pattern(
    r"""quoi_qu'_il_(?:en_|arriv|advien|se_pass)
    ce_qu'_il_(?:\S+_){0,2}(?:en_|pass|rest|advi|arriv|manq)
    comme_il_(?:se_doit|convient|(?:est|a_été)_(?:dit|indiqué|écrit|prévu|précisé|mentionné))
    s'_il_(?:le_faut|y_a_lieu)"""
)
_SET_INVERSIONS = pattern(
    r"""qu'_en_\S+_il_ que_(?:\S+_)?(?:se_pass\S+|arriv\S+|rest\S+|manqu\S+)_il_ toujours_est_il_
    qu'_(?:arriv|advien)\S+_il_ que_s'_\S+_il_passé_ heure_\S+_il_ temps_\S+_il_
    ,_(?:me_)?(?:semble|para[iî]t)_il_ que_va_il_(?:se_pass|arriv) comment_se_fait_il_"""
)

_NEUTRAL_VERBS = pattern(
    r"""sa(?:is|it|v\w+|ur\w+|ch\w+) su d(?:is|isons|isent|isai\w+|it|ites|ire|ir[aeo]\w*)
    pens\w+ cro[iy]\w+ cru esp[èé]r\w+ jur\w+ promet\w* promis sui[s] es sommes êtes
    ét(?:ais|ions|iez|é) ser(?:ai|ais|as|ons|ez) p(?:eu[xtv]\w*|ou[vr][aeior]\w*|uisse\w*|u)
    v(?:eu[xtl]\w*|eui\w+|ou[ld]\w+) souhait\w+ désir\w+ fau(?:t|dr\w+) fall\w+
    d(?:oi[stv]\w*|ev(?:r\w+|ez|ons|ait|ient|enir)|û) permet\w* permis regrett\w+ avou\w+
    suppos\w+ emport\w+ sembl\w+ para[iî]\w+ exig\w+ préf[èé]r\w+ devin\w+ imagin\w+
    va(?:ut|l\w+)"""
)
_FAIRE = pattern(r"fai(?:s|t|tes|re|s[aeio]\w+) font fer(?:a|ai\w*|as|ons|ez|ont|i\w+) fass\w+ fit")
_NEGATIVES = words("pas plus jamais point guère que qu' rien")
_COMPARING = words("comme ainsi")


def is_impersonal(s: Sentence, k: int) -> bool:
    """Whether the word at k is the `il` of `il y a`, `il faut`, `il est temps de` and the like."""
    if s[k].text != "il":
        return False
    first = k + 1
    if s[k].inverted:
        if _SET_INVERSIONS.search(s.phrase(k - 4, k + 3)):
            return True
        first = k - 1
        while s[first - 1].text in fr.CLITICS:
            first -= 1
        if s[first - 1].text in _NO_NOUNS:
            return True
    elif any(_SET_PHRASES.match(s.phrase(start, k + 5)) for start in (k - 2, k - 1)):
        return True
    outline = _outline(s, first, k)
    if _IMPERSONAL.match(outline) or _WITH_DATIVE.match(outline):
        return True
    is_plain = _BEFORE_OTHER_QUE.isdisjoint(word.text for word in s.words[first : first + 5])
    return is_plain and bool(_JUDGES_CLAUSE.match(outline))


def _outline(s: Sentence, k: int, subject: int) -> str:
    """Write out a predicate without its adverbs and asides, and with marks for some word classes.

    `n'est donc pas possible de le lire` becomes `est possible <to> le <infinitive> lire`.
    """
    outline = []
    end = min(k + _REACH, len(s))
    while k < end:
        word = s[k]
        if adverbial := fr.ADVERBIALS.match(s.phrase(k, k + 6)):
            k += adverbial[0].count(" ")
            continue
        if word.text == ",":
            closing = [j for j in range(k + 2, k + _LONGEST_ASIDE) if s[j].text == ","]
            if not closing:
                break
            k = closing[0]
        elif word.text in ("de", "d'") and starts_infinitive(s, k + 1):
            outline.append(_TO)
        elif word.pos in _MARKS:
            outline.append(_MARKS[word.pos])
        elif k != subject and not _is_adverb(s, k):
            if word.participle and word.text not in ("eu", "pu", "dû", "fallu"):
                outline.append("<participle>")
            elif word.infinitive and s[k - 1].text in ("à", "semble"):
                outline.append("<infinitive>")
            outline.append(word.text)
        k += 1
    return " ".join(outline) + " "


def _is_adverb(s: Sentence, k: int) -> bool:
    word = s[k]
    if word.text in _KEPT_ADVERBS or word.text in ("soit", "que", "qu'", "fois"):
        return False
    return word.pos == "ADV" or word.text in fr.ADVERBS or word.text in fr.NEGATION


def starts_infinitive(s: Sentence, k: int) -> bool:
    """Whether an infinitive stands at k, perhaps after its pronouns and its negation."""
    while s[k].text in fr.CLITICS or s[k].text in fr.BEFORE_INFINITIVES:
        k += 1
    word = s[k]
    if word.infinitive or word.text in ("être", "avoir"):
        return True
    # The tagger takes rare verbs for nouns, but the table knows their participles.
    is_verb = word.text.endswith("er") and load_inflections().knows(word.text[:-2] + "é", False)
    return is_verb and not noun_agreements(word.text) and not word.raw.istitle()


def is_neutral(s: Sentence, k: int, verb: int) -> bool:
    """Whether `le` or `l'` stands for a statement, as in `je le sais` or `comme le montre`.

    verb: The word that it is the object of. After an auxiliary, that is the participle.
    """
    if s[k].text not in ("le", "l'"):
        return False
    text = s[verb].text
    if text in fr.ETRE or _NEUTRAL_VERBS.fullmatch(text):
        return True
    if _FAIRE.fullmatch(text):
        return not starts_infinitive(s, verb + 1) or s[verb + 1].text in ("savoir", "remarquer")
    before = k - 1
    while s[before].pos == "PRON" or s[before].text in fr.CLITICS or s[before].pos == "AUX":
        before -= 1
    if s[before].text.startswith(("peu", "pouv")):
        before -= 2
    # In `plus que Paul ne le croit`, the `ne` has no `pas`.
    negated = any(s[j].text in _NEGATIVES for j in range(k + 2, k + 5))
    after_que = any(s[j].text in ("que", "qu'") for j in range(k - 5, k - 1))
    compared = after_que and s[k - 1].text in fr.NEGATION and not negated
    return s[before].text in _COMPARING or s[before - 1].text == "ainsi" or compared
