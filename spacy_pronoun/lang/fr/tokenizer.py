"""spaCy's French tokeniser, without the two seconds that it takes to import `spacy.lang.fr`.

That time goes into one regular expression for hyphenated words, which repeats a class of thousands
of letters some 500 times. Here the rules are read from spaCy once and kept in the user's cache,
with that class written only once.
"""

import json
import re
from contextlib import suppress
from functools import cache
from typing import Any

import spacy
from spacy.attrs import ORTH
from spacy.lang.char_classes import ALPHA, ALPHA_LOWER
from spacy.language import BaseDefaults, Language

from ...util.caches import cache_folder
from ...util.outputs import write_bytes

_RULES_VERSION = 1


@cache
def quick_french() -> type[Language]:
    """Return a class like spaCy's `French` that has only its tokeniser's rules.

    It lacks the stop words, number words, noun chunks and lemmatizer, which checking never uses.

    >>> [token.text for token in quick_french()()("L'arc-en-ciel est-il là ?")]
    ["L'", 'arc-en-ciel', 'est', '-il', 'là', '?']
    """
    rules = _cached_rules()

    class QuickFrenchDefaults(BaseDefaults):
        prefixes = rules["prefixes"]
        suffixes = rules["suffixes"]
        infixes = rules["infixes"]
        token_match = re.compile(rules["token_match"], re.IGNORECASE).match
        tokenizer_exceptions = rules["exceptions"]

    class QuickFrench(Language):
        lang = "fr"
        Defaults = QuickFrenchDefaults

    return QuickFrench


def _cached_rules() -> dict[str, Any]:
    file = cache_folder("tokenizers") / f"fr-{spacy.__version__}-{_RULES_VERSION}.json"
    with suppress(OSError, ValueError):
        return json.loads(file.read_bytes())
    rules = _stock_rules()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(file, json.dumps(rules).encode())
    return rules


def _stock_rules() -> dict[str, Any]:
    defaults: Any = spacy.util.get_lang_class("fr").Defaults
    compounds = defaults.token_match.__self__.pattern.removeprefix("(?iu)")
    # Any word character will do inside the pattern, once all of them are known to be letters.
    compounds = compounds.replace(ALPHA, r"\w").replace(ALPHA_LOWER, r"\w")
    only_letters = rf"(?=(?:[{ALPHA}]|\W)*+$)"
    return {
        "prefixes": defaults.prefixes,
        "suffixes": defaults.suffixes,
        "infixes": defaults.infixes,
        "token_match": f"{only_letters}(?:{compounds})",
        "exceptions": {
            text: [{"ORTH": token[ORTH]} for token in tokens]
            for text, tokens in defaults.tokenizer_exceptions.items()
        },
    }
