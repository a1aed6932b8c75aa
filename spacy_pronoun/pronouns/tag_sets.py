"""The part-of-speech tag sets of a source text, and which of their tags are nouns."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..util.errors import InputError


class TagSet(NamedTuple):
    """The tags of one scheme, in three groups. Each group is a string of tags between spaces."""

    name: str
    nouns: str
    """Nouns, names, and personal and possessive pronouns, as the paper's authors counted them."""
    determiners: str
    others: str


PENN = TagSet(
    "Penn Treebank",
    nouns="NN NNS NNP NNPS PRP PRP$",
    determiners="DT",
    others="CC CD EX FW IN JJ JJR JJS LS MD PDT POS RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ "
    "WDT WP WP$ WRB ADD AFX HYPH NFP XX _SP -LRB- -RRB- . , : $ # `` ''",
)

UNIVERSAL = TagSet(
    "Universal Dependencies",
    nouns="NOUN PROPN PRON",
    determiners="DET",
    others="ADJ ADP ADV AUX CCONJ INTJ NUM PART PUNCT SCONJ SYM VERB X SPACE",
)


def nouns_and_determiners(
    tags: Sequence[str], tag_sets: Sequence[TagSet]
) -> tuple[set[str], set[str]]:
    """Say which tags stand for nouns and for determiners in a tagged text.

    tags: The tag of each word of the text.
    tag_sets: The schemes that the text may be tagged in.
    RETURNS: The noun tags and the determiner tags. If most of the text has tags from none of the
        schemes, that is an InputError, because its nouns would go unseen.

    >>> nouns, determiners = nouns_and_determiners(["DET", "NOUN"], [PENN, UNIVERSAL])
    >>> "NOUN" in nouns, sorted(determiners)
    (True, ['DET', 'DT'])
    """
    nouns = {tag for tag_set in tag_sets for tag in tag_set.nouns.split()}
    determiners = {tag for tag_set in tag_sets for tag in tag_set.determiners.split()}
    known = nouns | determiners | {tag for tag_set in tag_sets for tag in tag_set.others.split()}
    unknown = Counter(tag for tag in tags if tag not in known)
    if unknown.total() > len(tags) / 2:
        examples = ", ".join(tag for tag, _ in unknown.most_common(3))
        names = " or ".join(tag_set.name for tag_set in tag_sets)
        raise InputError(
            f"the source has tags such as {examples}, but its nouns and determiners can be found "
            f"only by {names} tags; use such a tagger, add the tag set to the pair's "
            "`source_tag_sets`, or set the model's `nouns` and `determiners` to 0"
        )
    return nouns, determiners
