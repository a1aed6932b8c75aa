"""What a dictionary's genders leave unsaid. `scripts/build_german_lexicon.py` adds it.

The words are dictionary forms in lower case.
"""

EITHER_SEX = frozenset(
    """baby boss chef doktor fachkraft fan fräulein führungskraft gast geisel genie hilfskraft
    hoheit individuum kerlchen kind kleine kreatur lehrkraft leiche liebling mädchen mädel majestät
    männchen männlein mensch mitglied model mütterchen oberhaupt opfer person persönlichkeit star
    wache waise weib weibchen""".split()
)
"""Nouns for people, whose pronoun may show the person's sex and not the noun's gender."""

GROUPS = frozenset(
    """armee band bande behörde belegschaft bevölkerung community crew ehepaar familie firma
    gemeinde gemeinschaft gruppe jugend komitee leute mannschaft mehrheit militär paar partei
    personal polizei publikum regierung team truppe unternehmen volk""".split()
)
"""Nouns for several people, which a plural pronoun may take up."""

PEOPLE = frozenset(
    """bruder dame eltern frau herr junge kerl mama mann mönch mutter neffe nichte nonne oma onkel
    opa papa schwester sohn tante tochter vater witwe""".split()
)
"""Nouns for people that have no twin in -in, which is how the others are recognised."""

DEVICES = frozenset(
    """anhänger betrachter bezeichner drucker editor halter läufer leiter manager messer nenner
    ordner rechner regler reiter schalter schieber sender spender teiler träger treiber verteiler
    verstärker zähler zeiger""".split()
)
"""Nouns that have a twin in -in, but mostly name a thing."""

LOANWORDS = {
    "m": """account branch bug build button cache client commit crash daemon dump font fork frame
        hash header hook job kernel layer loop merge parser patch pixel port prompt proxy push
        rebase release request shader slot snapshot socket stack stash stream string tab tag thread
        timeout token track workspace""",
    "f": "app engine map pipe policy queue shell toolbar",
    "n": """addon applet array asset backend backup commit event flag framework frontend image item
        label layout level log mesh pixel plugin preset rebase release repo repository script
        setup tag template theme ticket timeout token tool widget""",
}
"""The genders that these words have in software. They add to the dictionary's."""


def feminine_twin(lemma: str) -> str:
    """Return the feminine that a masculine noun would have if it named a person.

    lemma: A masculine noun in lower case.
    RETURNS: Its form in -in, which need not exist.

    >>> feminine_twin("lehrer"), feminine_twin("kunde"), feminine_twin("zahnarzt")
    ('lehrerin', 'kundin', 'zahnärztin')
    """
    for plain, feminine in _UMLAUTS.items():
        if lemma.endswith(plain):
            return lemma.removesuffix(plain) + feminine
    return lemma.removesuffix("e") + "in"


_UMLAUTS = {"arzt": "ärztin", "anwalt": "anwältin", "koch": "köchin", "bauer": "bäuerin"}
