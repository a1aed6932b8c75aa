"""Put a French verb of the third person into the other number."""

import re

from .inflection import load_inflections

_IRREGULAR = dict(
    pair.split(":")
    for pair in """est:sont a:ont va:vont fait:font peut:peuvent doit:doivent veut:veulent
    sait:savent soit:soient ait:aient fut:furent eut:eurent fit:firent vaut:valent dit:disent
    lit:lisent relit:relisent suit:suivent poursuit:poursuivent vit:vivent survit:survivent
    sert:servent dessert:desservent part:partent repart:repartent sort:sortent ressort:ressortent
    sent:sentent ressent:ressentent ment:mentent dort:dorment meurt:meurent boit:boivent
    voit:voient revoit:revoient prévoit:prévoient croit:croient fuit:fuient enfuit:enfuient
    rit:rient sourit:sourient bat:battent combat:combattent résout:résolvent plaît:plaisent
    plait:plaisent suffit:suffisent interdit:interdisent prédit:prédisent contredit:contredisent
    refait:refont défait:défont satisfait:satisfont extrait:extraient soustrait:soustraient
    équivaut:équivalent prévaut:prévalent requiert:requièrent acquiert:acquièrent perd:perdent
    mord:mordent tait:taisent""".split()
)
_SINGULARS = {plural: singular for singular, plural in _IRREGULAR.items()}
_FAMILIES = [
    pair.split(":")
    for pair in """vient:viennent tient:tiennent prend:prennent met:mettent aît:aissent
    oît:oissent uit:uisent crit:crivent çoit:çoivent eint:eignent aint:aignent oint:oignent
    end:endent ond:ondent clut:cluent court:courent rompt:rompent ait:aient it:issent""".split()
]
"""Endings in the singular and the plural. Both forms of a verb must be attested."""
_FUTURE = re.compile(r"\w*(?:e|i|d|v|r|tt|ît|au|clu)r")
"""The stem of a future tense."""
_PAST_TENSES = frozenset(
    """tira retira attira admira inspira expira soupira respira désira chavira livra délivra serra
    enterra cadra encadra engendra effondra restaura instaura""".split()
)
"""They only look like futures."""


def to_plural(verb: str) -> str | None:
    """Return the plural of a normalised verb, or None if it is not known for sure.

    >>> [to_plural(verb) for verb in ("est", "contient", "ouvre", "finira", "sortit")]
    ['sont', 'contiennent', 'ouvrent', 'finiront', None]
    """
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith("e"):
        return verb + "nt"
    if verb.endswith("a"):
        is_future = _FUTURE.fullmatch(verb[:-1]) and verb not in _PAST_TENSES
        return verb[:-1] + "ont" if is_future else None
    attested = load_inflections().forms
    for singular, plural in _FAMILIES:
        if verb.endswith(singular) and (other := verb.removesuffix(singular) + plural) in attested:
            # `sortissent` and `prissent` would be subjunctives of the past.
            return other if plural != "issent" or other[:-3] + "ant" in attested else None
    return verb[:-1] + "ent" if verb.endswith("ait") else None


def to_singular(verb: str, may_be_subjunctive: bool) -> str | None:
    """Return the singular of a normalised verb, or None if it is not known for sure.

    may_be_subjunctive: Whether its clause opens with `que`, where `prennent` may need `prenne`.

    >>> to_singular("prennent", False), to_singular("prennent", True), to_singular("jouent", True)
    ('prend', None, 'joue')
    """
    if verb.endswith("ront"):
        return verb[:-3] + "a"
    singular = _SINGULARS.get(verb)
    attested = load_inflections().forms
    for ending, plural in _FAMILIES:
        other = verb.removesuffix(plural) + ending
        if singular is None and verb.endswith(plural) and other in attested:
            singular = other if to_plural(other) == verb else None
    if singular is not None:
        has_own_subjunctive = verb.endswith(("ont", "aient", "soient", "peuvent", "savent"))
        return None if may_be_subjunctive and not has_own_subjunctive else singular
    if verb.endswith("aient") and verb[:-2] not in attested:
        return verb[:-3] + "t"
    if verb.endswith("rent"):
        # `tirent` and `gèrent` are in the present, but `dirent` and `jouèrent` are not.
        infinitive = verb[:-2].replace("èr", "ér") + "r"
        if infinitive not in attested and not verb.endswith(("vrent", "ffrent")):
            return None
    return verb[:-2] if verb.endswith("ent") and verb[:-2] in attested else None
