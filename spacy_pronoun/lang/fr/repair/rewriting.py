"""The repair of a chain of pronouns: all of it, or nothing and a reason."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from spacy.tokens import Doc

from ....bitext import Bitext
from ....formats.records import Edit
from ...grammar import Agreement, Pronoun, Repair
from ..pronouns import form_for, locate, sentence_pronouns, written_number
from ..sentences import LONGEST_SENTENCE, Sentence
from .complements import read_dependents
from .edits import make_edits
from .new_forms import Refusal, new_dependents
from .rivals import find_rivals

_UNREAD_FORMATTING = re.compile(r"</?[a-zA-Z][^<>]*>|\{[^{}]*\{|\\n|\]\(|`")
"""Markup that could hide a word which agrees. `make_doc` leaves none in a Doc."""


def rewrite(doc: Doc, changes: Mapping[Pronoun, Agreement], keep: Collection[Pronoun]) -> Repair:
    """Give pronouns another agreement, together with every word that depends on them.

    doc: The Doc in which the pronouns were found.
    changes: The pronouns of one chain, each with the gender and number that it should show.
    keep: Pronouns that are known to stand for something else. If any other pronoun in the same
        sentences might belong to the chain, the repair is refused.
    RETURNS: All the edits, or none and the reason.

    >>> import spacy
    >>> from spacy_pronoun.lang.fr.pronouns import find_pronouns
    >>> nlp = spacy.blank("fr")
    >>> _ = nlp.add_pipe("target_tagger")
    >>> doc = nlp("Il est cassé, jette-le.")
    >>> changes = dict.fromkeys(find_pronouns(doc), Agreement("Fem", "Sing"))
    >>> [edit.new for edit in rewrite(doc, changes, keep=()).edits]
    ['Elle', 'cassée', 'la']
    """
    judged = {*changes, *keep}
    new_words: dict[Sentence, dict[int, str]] = defaultdict(dict)
    edits: list[Edit] = []
    try:
        for pronoun, agreement in changes.items():
            s, k = locate(doc, pronoun)
            for j, new in _new_words(s, k, pronoun, agreement, judged, keep).items():
                if new_words[s].setdefault(j, new) != new:
                    raise Refusal(f"two pronouns need different forms of {s[j].raw!r}")
        for s, words in new_words.items():
            edits += make_edits(s, words)
        _check_within_segments(doc, edits)
    except Refusal as refusal:
        return Repair(refusal=str(refusal))
    return Repair(tuple(sorted(edits, key=lambda edit: edit.start)))


def _new_words(
    s: Sentence,
    k: int,
    pronoun: Pronoun,
    new: Agreement,
    judged: Collection[Pronoun],
    keep: Collection[Pronoun],
) -> dict[int, str]:
    """Return the new text of the pronoun at k, and of each word that changes with it."""
    if pronoun.impersonal:
        raise Refusal("the pronoun is impersonal")
    if len(s) == LONGEST_SENTENCE:
        raise Refusal("the sentence is too long to follow")
    if pronoun.role == "demonstrative":
        new = Agreement(new.gender, written_number(s, k, pronoun))
    if new in pronoun.allowed and pronoun.role != "object":
        return {}
    if markup := _UNREAD_FORMATTING.search(s.text, s[0].start, s[len(s) - 1].end):
        raise Refusal(f"the markup {markup[0]!r} may hide a word that has to agree")
    dependents = read_dependents(s, k, pronoun)
    dependents.pronoun = k
    for j, other in sentence_pronouns(s):
        if other in keep:
            dependents.agreeing.discard(j)
    old = pronoun.allowed - {new}
    for j in find_rivals(s, dependents, old, new, judged):
        raise Refusal(f"{s[j].raw!r} may stand for the same thing")
    words = new_dependents(dependents, new)
    form = form_for(s, k, pronoun, new)
    if pronoun.start < s[k].start:
        # `auquel` takes the place of both words of `à laquelle`.
        words[k - 1] = ""
    return words | {k: form}


def _check_within_segments(doc: Doc, edits: list[Edit]) -> None:
    """An elision cannot join the end of one subtitle or line to the start of the next."""
    bitext = Bitext.of(doc)
    if bitext is None:
        return
    starts = [doc[token].idx for token in bitext.target_starts.tolist() if token < len(doc)]
    if any(edit.start < start <= edit.end for edit in edits for start in starts if " " in edit.old):
        raise Refusal("an elision would join two segments")
