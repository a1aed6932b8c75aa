"""The French words and phrases that agreement turns on."""

import re

from .wordlists import pattern, words


def _pairs(text: str) -> dict[str, tuple[str, str]]:
    pairs = [(m, f) for m, f in (pair.split(":") for pair in text.split())]
    return {form: pair for pair in pairs for form in pair}


SUBJECTS = _pairs("il:elle ils:elles")
STRESSED = _pairs("lui:elle eux:elles")
FIXED_PAIRS = STRESSED | _pairs(
    """lui-même:elle-même eux-mêmes:elles-mêmes tous:toutes tout:toute le:la un:une uns:unes
    chacun:chacune celui:celle ceux:celles celui-ci:celle-ci celui-là:celle-là ceux-ci:celles-ci
    ceux-là:celles-là aucun:aucune certains:certaines quelques-uns:quelques-unes
    quel:quelle quels:quelles tel:telle tels:telles mien:mienne miens:miennes
    tien:tienne tiens:tiennes sien:sienne siens:siennes"""
)
"""Grammatical words, which need no inflection table."""

ETRE = words(
    """est sont était étaient sera seront serait seraient soit soient fut furent fût fussent
    être étant été etait etaient"""
)
AVOIR = words(
    "a ont avait avaient aura auront aurait auraient ait aient eut eurent eût avoir ayant eu"
)
COPULA = pattern(
    r"""(re)?dev(ien|en|in)\w+ rest\w+ sembl\w+ (ap)?par(a[iî]\w+|u|ue|us|ues|ut|urent) demeur\w+
    av[èé]r\w+ na[iî](t|ss\w+)"""
)
REFLEXIVE_COPULA = pattern(r"sen[st]\w* r[ée]v[èé]l\w+ montr\w+ (re)?trouv\w+ t(ien|en|in)\w+")
OTHERS_ADJECTIVE = pattern(
    r"""rend\w* f(ait|ont|ais\w+|aire|er\w+|it|ass\w+) trouv\w+ jug\w+ estim\w+ consid[èé]r\w+
    laiss\w+ cro[iy]\w+ cru d(it|is\w+|ire) met\w* mis gard\w+ v(oit|oie\w+|oy\w+|oir|u)"""
)
"""Verbs after which an adjective describes an object, even an unspoken one."""
OBJECTS_ADJECTIVE = pattern(
    r"(?:main)?t(?:ien|en|in)\w+ conserv\w+ retrouv\w+ déclar\w+ préf[èé]r\w+"
)
"""More verbs that may describe an object, but only a spoken one."""
OTHERS_INFINITIVE = pattern(
    r"""perm[ei]\w+ demand\w+ emp[êe]ch\w+ oblig\w+ forc\w+ aid\w+ interdi\w+ ordonn\w+ incit\w+
    f(ait|ont|ais\w+|aire|er\w+|it|ass\w+) laiss\w+ ser[tv]\w* consist\w+ impliqu\w+ exig\w+"""
)
UNAGREEING = words(
    """dit demandé parlé plu déplu complu succédé permis promis juré souri menti nui suffi
    ressemblé téléphoné écrit voulu imaginé rappelé"""
)
"""Pronominal participles whose `se` is an indirect object."""
BARE_OBJECTS = words("compte mal peur tort plaisir confiance part place rendez-vous")
TIMES = pattern(
    r"""(jour|soir|matin|an|instant|moment|week-end|siècle|hiver|été|lendemain|peu|plus|moins)s?
    (nuit|semaine|année|heure|minute|seconde|veille|journée|première|dernière|autre|même)s?
    fois mois temps"""
)

AFTER_TOUS = words("les ces mes tes ses nos vos leurs ceux celles sortes")
"""Words that `tous` belongs to, instead of to the subject."""

NEGATION = words("ne n'")
REFLEXIVES = words("se s'")
OBJECTS = words("le la les l' me m' te t' nous vous")
CLITICS = NEGATION | REFLEXIVES | OBJECTS | words("lui leur y en")
ADVERBS = words(
    """pas plus jamais point guère très bien mal trop si aussi assez déjà encore toujours donc
    moins peu presque plutôt même maintenant souvent parfois peut-être alors ensuite enfin ainsi
    pourtant cependant là ici juste super hyper soit non désormais longtemps vite mieux tant
    tellement vraiment quasi aujourd'hui flambant fois tantôt autant " * """
)
ADVERBIALS = pattern(
    r"""un_(tout_)?(petit_)?peu_ tout_(à_fait|à_coup|de_(même|suite)|d'_abord)_ quand_même_
    à_(peine|nouveau|présent|moitié|demi|la_fois|jamais|peu_près|ce_point|coup_sûr|nos_yeux)_
    à_(mon|notre|son|leur)_(avis|sens|tour)_ sans_(aucun_)?(doute|cesse)_ bien_(sûr|entendu)_
    en_(fait|effet|général|réalité|outre|principe|permanence|tout_cas|quelque_sorte|gros)_
    en_(grande_)?partie_ de_(plus_en_plus|moins_en_moins|nouveau|loin|fait|toute_façon)_
    (au|du)_(moins|tout|contraire|départ|début|fond|final)_ par_(ailleurs|contre|conséquent)_
    d'_(abord|ailleurs|autant|habitude|ores_et_déjà)_ \S+_fois_ quelque_peu_ pour_l'_instant_
    la_plupart_du_temps_ tout_le_temps_ le_plus_souvent_ peu_à_peu_ petit_à_petit_ avant_tout_
    pour_(la_plupart|le_moment|ainsi_dire|le_moins)_ dès_lors_ un_jour_ on_ne_peut_plus_
    (à_)?\d+_%_ plus_ou_moins_"""
)
ADVERBIAL_ADJECTIVES = words(
    """cher fort bon mauvais bas haut droit faux clair lourd net court rond dur gros grand beau
    chaud froid creux profond léger sec plein français anglais allemand espagnol chinois vrai"""
)
"""They stay masculine after an ordinary verb: elle coûte cher."""
NOT_ADJECTIVES = words(
    """maintenant pendant devant durant suivant concernant avant sauf tout tous toute toutes
    tel telle tels telles quel quelle quels quelles
    un une son ses plus pas mais puis sous dans sans vers"""
)
ADJECTIVE_LIKE = pattern(
    r"[\w-]{2,}(ée?|ie?|ue?|[ae]nte?|eux|euse|if|ive|ale?|aux|el|elle|ien|ienne|ine)s?"
)
BEFORE_NOUNS = pattern(r"(bon|grand|mauvais|petit|meilleur|premi|haut|plein)\w{0,4} beaux? belles?")
ASIDES = words(
    """bon bref désolé désolée vrai sûr exact parfait vu excepté compris passé dit chéri chérie
    entendu promis petit petite vieux mieux pire important intéressant curieux génial donné"""
)
"""Adjectives that open a sentence without describing its subject."""
COLOURS = pattern(r"(bleu|vert|gris|brun|blanc|noir|violet|blond|châtain)")
SHADES = words("clair foncé pâle vif sombre ciel marine nuit pomme olive cassé perle brillant")
RANKS = pattern(r"(premi|derni)(er|ère)s? (seul|meilleur|second|suivant|prochain|même)e?s? bon")

LINKS = words(", et ou mais ni puis voire sinon ; - – — ( ... … & /")
ASIDE_MARKS = words(", - – — (")
STOPS = words(". ! ? : ; ... …") | {""}
CONCESSIONS = pattern(r"bien_qu(e|')_ quoiqu(e|')_ une_fois_ parce_que_ car_ sitôt_ aussitôt_")
ADJUNCTS = pattern(r"pour_ sans_ après_ (avant|afin|au_lieu|loin|en_plus|faute)_d(e|')_ en_")
PREPOSITIONS = words(
    """à de d' pour par avec sans sur sous dans en chez vers entre contre selon après avant
    derrière devant parmi envers comme"""
)
SUBORDINATORS = pattern(r"qui \w*qu(e|') dont où quand si s' comme l(aquelle|equel|esquel\w+)")

IMPERSONAL = re.compile(
    r"il (ne |n' )?(y (a|av|au|e[uû])|(\S+ )?(\S+ )?(fau(t|dr)|fall|faille)"
    r"|s' (en )?(est (\S+ )?)?agi|pleu[tv]"
    r"|neige |(est|était) (\S+ ){0,2}mi(di|nuit) "
    r"|(me|te|vous|nous|lui|leur) (sembl\w+ qu|pla[iî]t)|suffi\w+ (pas )?d"
    r"|(en )?va de |importe"
    r"|va(ut|udrait|lait) mieux|se (peut|pourrait|trouve) qu|convient d|existe (un|de|d')"
    r"|(sembl|para[iî])\w+ (pas )?qu|était une fois|s' av[èé]r\w+ qu"
    r"|(\S+ ){0,2}fai\w+ (beau|chaud|froid|nuit|jour|sec) |(est|était) (l' heure|(trop )?t(ard|ôt))"
    r"|(\S+ ){1,5}((im)?possible|important|nécessaire|difficile|facile|vrai|clair|temps|évident"
    r"|essentiel|probable|question|utile|inutile|préférable|indispensable|urgent|bon|normal"
    r"|intéressant|interdit|crucial|rare"
    r"|faux|vital|prévu|exagéré"
    r"|admis|prouvé|avéré|dommage) (pour \S+ )?(de |d' |qu))"
)
"""Matches from `il` onwards."""
NEUTRAL_OBJECT = pattern(
    r"""sa(is|it|v\w+) su d(is\w*|it|ites|ire) pens\w+ cro[iy]\w+ cru esp[èé]r\w+ f[aeo]\w{1,6}
    jur\w+ promet\w* suis es est sont ét\w+ ser\w+ être sommes êtes p(eu|ou)\w+ v(eu|ou|oy|oi)\w+"""
)
"""Verbs whose `le` is mostly a whole statement: je le sais."""
BEFORE_INFINITIVES = words("pas plus jamais rien tout bien mieux toujours")
"""Words that can stand between a preposition and its infinitive."""
AVOIR_ALL_PERSONS = AVOIR | words(
    """ai as avons avez avais avions aviez aurai aurais auras aurons aurez aurions auriez aie aies
    ayez ayons"""
)
ALL_SUBJECTS = words("je j' tu il elle on nous vous ils elles c' ce cela ça")
NEVER_AGREEING = words("été pu dû voulu su cru fallu dit pensé demandé")
"""Participles whose object is a clause that is left out: `celle que j'ai pu`."""
FLOATING = words("tous toutes chacun chacune")
MORE_PREPOSITIONS = words("malgré sauf via outre hormis depuis jusqu'à")
"""Rarer prepositions, which are never anything else before a pronoun."""

_VOWELS = tuple("aeiouyàâéèêëîïôûœ")
_MUTE_H = tuple(words("hab heur hum honn honor hor hos hyp hist héré hérit héberg hésit harmon"))


def starts_with_vowel(word: str) -> bool:
    """Whether a normalised word causes elision, as a vowel or a mute h does."""
    return word.startswith(_VOWELS + _MUTE_H)
