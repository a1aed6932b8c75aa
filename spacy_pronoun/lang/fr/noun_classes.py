"""Classes of French nouns, and of the words around them, that decide what a pronoun may show."""

from .wordlists import pattern, words


def _table(*rows: tuple[str, str, str]) -> dict[str, tuple[str, str]]:
    return {word: (gender, number) for text, gender, number in rows for word in text.split()}


DETERMINERS = _table(
    ("le un ce cet du au aucun quel nul ledit", "Masc", "Sing"),
    ("la une cette ma ta sa aucune quelle nulle ladite toute", "Fem", "Sing"),
    ("l' mon ton son notre votre leur chaque quelque tout", "", "Sing"),
    ("quels certains tous", "Masc", "Plur"),
    ("quelles certaines toutes", "Fem", "Plur"),
    ("les des aux ces mes tes ses nos vos leurs plusieurs quelques", "", "Plur"),
)
"""The gender, if it shows one, and the number of each determiner."""
MASCULINE_BEFORE_CONSONANTS = words("mon ton son")
DISTRIBUTIVE = words("chaque tout toute aucun aucune")
"""Determiners whose singular noun may be taken up by a plural pronoun."""
CONTRACTED = words("du au aux des")

PRENOMINAL = pattern(
    r"""(?:grand|petit|mauvais|meilleur|seul|second|prochain|vrai|joli|court|haut|futur|certain)e?s?
    (?:différent|excellent|important|précédent|présent|fort|lourd|faible|plein)e?s?
    (?:autre|même|jeune|propre|simple|double|pauvre|vaste|large|unique|moindre|pire|énorme|rare)s?
    (?:véritable|multiple|terrible|\w+ième)s? (?:premi|derni|lég)(?:er|ère)s? bon(?:ne)?s?
    gros(?:ses?)? ancien(?:ne)?s? (?:nouv|b)(?:eaux?|el|elles?) vie(?:ux|il|illes?)
    long(?:ue)?s? fau(?:x|sses?) nombreu(?:x|ses?) diver(?:s|ses?) principa(?:l|les?|ux)
    (?:t|éventu)el(?:le)?s? ch(?:er|ère)s?"""
)
"""Adjectives that often stand before their noun."""

EITHER_SEX = words(
    """personne victime brute recrue sentinelle vedette star idole célébrité personnalité canaille
    crapule fripouille racaille vermine ordure andouille vigie estafette majesté altesse excellence
    sainteté éminence créature gens bébé individu témoin membre médecin docteur professeur auteur
    écrivain ingénieur agent chef maire ministre juge capitaine commissaire mannequin otage
    personnage successeur prédécesseur rapporteur officier soldat lieutenant sergent colonel
    commandant général gouverneur procureur président sénateur conjoint assassin être"""
)
"""Nouns for people whose gender may yield to the person's sex, whatever their determiner."""
COMMON_GENDER = words(
    """adulte adversaire ancêtre architecte athlète bénévole bibliothécaire camarade célibataire
    collègue complice concierge diplomate élève enfant fan fonctionnaire gosse jeune libraire
    locataire malade militaire notaire partenaire peintre philosophe photographe propriétaire
    responsable scientifique secrétaire stagiaire vétérinaire destinataire internaute esclave
    bénéficiaire actionnaire titulaire disciple rebelle mercenaire pirate détective comptable"""
)
"""Nouns for people that take the determiner of the person's sex."""
PEOPLE = words(
    """homme femme garçon fille fils père mère parent frère sœur oncle tante cousin cousine mari
    épouse époux ami amie voisin voisine roi reine prince princesse seigneur dame monsieur madame
    utilisateur utilisatrice développeur développeuse administrateur administratrice programmeur
    joueur joueuse étudiant étudiante citoyen citoyenne habitant député travailleur employé employée
    ennemi guerrier humain gars invité visiteur participant enseignant chercheur consommateur"""
)
PERSON_ENDINGS = ("iste", "logue")
THINGS_WITH_PERSON_ENDINGS = words(
    "liste piste schiste kyste batiste baliste catalogue dialogue monologue prologue épilogue"
)

COLLECTIVES = words(
    """groupe équipe famille gouvernement police foule couple peuple public personnel armée société
    entreprise compagnie comité commission jeunesse population communauté bande troupe tribu clan
    équipage direction administration jury orchestre monde organisation association majorité
    minorité génération humanité presse opposition ennemi horde troupeau meute garnison banque"""
)
"""Singular nouns for several people, whom a careful writer may go on to call `ils`."""
QUANTIFIERS = words(
    """série ensemble groupe majorité minorité moitié partie tiers quart reste totalité nombre tas
    foule multitude quantité dizaine douzaine vingtaine trentaine centaine millier million milliard
    poignée paire couple lot suite collection variété gamme infinité type sorte genre espèce forme
    catégorie pourcentage maximum minimum plupart morceau bout tonne kilo litre"""
)
"""Nouns after which a pronoun may agree with the complement: `une série de tests … ils`."""
PARTITIVES = _table(
    ("un chacun aucun", "Masc", "Sing"),
    ("une chacune aucune", "Fem", "Sing"),
    ("certains quelques-uns", "Masc", "Plur"),
    ("certaines quelques-unes", "Fem", "Plur"),
)
"""Words that pick among a plural, as in `l'un des fichiers`."""

COMPOUNDS = pattern(
    r"""mots?_de_passe_ mises?_(?:à_(?:jour|niveau|l'_échelle)|en_\w+|au_point)_
    boîtes?_de_dialogue_ barres?_(?:d'_(?:outils|état)|de_\w+)_ bases?_de_données_
    systèmes?_(?:de_fichiers?|d'_exploitation)_ feuilles?_de_(?:calcul|styles?)_
    chaînes?_de_caractères_ boîtes?_(?:aux_lettres|à_outils|de_réception)_ pommes?_de_terre_
    salles?_(?:de_bains?|à_manger|de_classe)_ chemins?_de_fer_ points?_de_vue_
    (?:case|machine|fer|brosse|sac|boîte)s?_à_\w+_ coups?_(?:de|d')_\w+_ lignes?_de_commandes?_
    espaces?_de_(?:travail|noms|nommage)_ pieds?_de_page_ fonds?_d'_écran_ captures?_d'_écran_
    notes?_de_(?:bas_de_page|fin)_ tableaux?_de_bord_ cartes?_de_crédit_ mains?_d'_œuvre_"""
)
"""Nouns of several words, which mostly translate one English word."""
ADVERBIAL_NOUNS = pattern(
    r"""par_(?:exemple|défaut|rapport|conséquent|contre|ailleurs|hasard)_ à_(?:jour|cause|travers)_
    à_(?:part|côté|propos|peine|nouveau|présent|condition|droite|gauche|moins)_ d'_(?:accord|abord)_
    en_(?:effet|fait|fonction|train|cas|raison|outre|général|cours|tant|plus|revanche|particulier)_
    au_(?:lieu|moins|sein|cours|contraire|fur|plus|mieux)_ du_(?:tout|moins)_ un_peu_"""
)
"""A preposition and a noun that no pronoun can take up."""

PREFIXES = words(
    """sous sur pré post co mini micro macro non auto super hyper demi semi méta ex arrière avant
    contre vice pseudo quasi multi inter ré éco cyber télé radio vidéo"""
)
"""A compound that starts with one has the gender of its last part."""
VERB_PREFIXES = words(
    """porte pare garde ouvre lave presse coupe tire passe sèche casse compte taille essuie tourne
    gratte cache couvre chauffe lance monte pèse repose serre vide pense aide attrape brise"""
)
"""A compound of a verb and its object is masculine."""
ENDINGS = {
    "Fem": tuple(
        "tion sion xion aison ité ette ance ence euse trice itude logie graphie erie ture".split()
    ),
    "Masc": tuple("ement age isme teur seur oir ier eau ium".split()),
}
"""Endings that settle the gender of a noun that the lexicon lacks."""
