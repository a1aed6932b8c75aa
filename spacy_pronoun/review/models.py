"""Which model checks which languages, and the loading of each at most once."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..bundled import BUNDLED
from ..util.errors import InputError
from .settings import Settings

if TYPE_CHECKING:
    from spacy.language import Language

_DEFAULT_NAME = re.compile("[a-z]{2,3}-[a-z]{2,3}")
"""The default model of a pair of languages is named after them, as en-fr."""
_MAX_LOADED = 8
"""A cluster's worker outlives many runs, and must not keep the models of them all."""


class Models:
    """The model for each pair of languages: the one that the settings name, or the default.

    >>> Models(Settings(models=("en-fr-trf",))).name_for("en-fr", is_named=True)
    'en-fr-trf'
    """

    def __init__(self, settings: Settings) -> None:
        shipped = sorted(config.parent.name for config in BUNDLED.glob("*/config.cfg"))
        self._insist = settings.insist_on_models
        self._chosen: dict[str, str] = {}
        for name in settings.models:
            pair = _pair_of(name, shipped, settings.gpu_id)
            if self._chosen.setdefault(pair, name) != name:
                raise InputError(f"both {self._chosen[pair]!r} and {name!r} check {pair}; name one")
        defaults = {name: name for name in shipped if _DEFAULT_NAME.fullmatch(name)}
        self._by_pair = defaults | self._chosen

    @property
    def pairs(self) -> str:
        """The pairs of languages that can be checked, for a message."""
        return ", ".join(self._by_pair)

    def name_for(self, pair: str, is_named: bool) -> str | None:
        """Choose a file's model.

        pair: The file's languages, such as "en-fr".
        is_named: Whether the user named the file. If so, it is an error that there is no model.
        Returns the model's name, or None.
        """
        if is_named and self._insist and pair not in self._chosen:
            known, name = next(iter(self._chosen.items()))
            raise InputError(f"the model {name!r} checks {known}, not {pair}")
        if is_named and pair not in self._by_pair:
            is_swapped = "-".join(reversed(pair.split("-"))) in self._by_pair
            advice = "; if the sides are swapped, give the source first" if is_swapped else ""
            raise InputError(f"there is no model for {pair}, only for {self.pairs}{advice}")
        return self._by_pair.get(pair)


@lru_cache(maxsize=_MAX_LOADED)
def load_checker(name: str, gpu_id: int) -> "Language":
    """Return the named pipeline without the components that checking does not need."""
    from ..loading import load_quickly
    from ..util.devices import use_gpu

    use_gpu(gpu_id)
    nlp = load_quickly(name, exclude=["pronoun_slots", "pronoun_classifier"])
    if "pronoun_checker" not in nlp.pipe_names:
        raise InputError(f"the model {name!r} has no pronoun_checker")
    return nlp


def _pair_of(name: str, shipped: list[str], gpu_id: int) -> str:
    """A shipped model's name begins with its languages. Any other model must be asked."""
    if name in shipped:
        return "-".join(name.split("-")[:2])
    checker: Any = load_checker(name, gpu_id).get_pipe("pronoun_checker")
    return f"{checker.pair.source_lang}-{checker.pair.target_lang}"
