from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..pronouns.pairs import get_pair
from ..pronouns.slots import NOWHERE, SLOTS_KEY, find_slots, set_slots


@Language.factory("pronoun_slots", default_config={"pair": "en-fr"}, assigns=["doc.spans"])
def make_pronoun_slots(nlp: Language, name: str, pair: str) -> "PronounSlots":
    return PronounSlots(name, pair=pair)


class PronounSlots(Pipe):
    """Mark the tokens that translate *it* or *they*, as the DiscoMT 2015 task did (Hardmeier et
    al., 2015). In a text without a source, mark its pronouns.

    Sets `doc.spans["pronoun_slots"]`, unless the Doc has them.

    >>> import spacy
    >>> nlp = spacy.blank("fr")
    >>> _ = nlp.add_pipe("pronoun_slots")
    >>> doc = nlp("Elle dit qu'il pleut.")
    >>> list(doc.spans["pronoun_slots"])
    [Elle, il]
    """

    def __init__(self, name: str = "pronoun_slots", *, pair: str = "en-fr") -> None:
        self.name = name
        self.pair = get_pair(pair)

    def __call__(self, doc: Doc) -> Doc:
        if SLOTS_KEY not in doc.spans:
            set_slots(doc, [slot for slot in find_slots(doc, self.pair) if slot.token != NOWHERE])
        return doc
