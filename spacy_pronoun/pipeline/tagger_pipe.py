"""What the source and target taggers share: a compact tagger, and how it is loaded and saved."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..bundled import BUNDLED
from ..tagging.tagger import Tagger
from ..util.errors import InputError
from .stored_pipe import StoredPipe


class TaggerPipe(StoredPipe):
    """A pipe around a `Tagger`.

    shipped: A pattern for the folder in the package whose tagger serves until one is loaded.
    """

    def __init__(self, name: str, shipped: str | None) -> None:
        self.name = name
        self._shipped = shipped
        self._tagger: Tagger | None = None

    @property
    def tagger(self) -> Tagger | None:
        if self._tagger is None and self._shipped is not None:
            for file in BUNDLED.glob(f"{self._shipped}/{self.file}"):
                self._tagger = Tagger.load(file)
        return self._tagger

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Any]] | None = None,
        *,
        nlp: Language | None = None,
        path: Path | None = None,
    ) -> None:
        """Load a file that `spacy-pronoun train-tagger` wrote. Without one, change nothing."""
        if path is not None:
            self._tagger = Tagger.load(Path(path))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return b"" if self.tagger is None else self.tagger.to_bytes()

    def restore(self, data: bytes, name: str) -> None:
        self._tagger = Tagger.from_bytes(data, name)

    def _tagger_for(self, lang: str) -> Tagger:
        if self.tagger is None or lang not in (self.tagger.lang, "xx"):
            raise InputError(
                f"{self.name} has no tagger for {lang!r}; make one with `spacy-pronoun "
                f"train-tagger`, then call nlp.get_pipe({self.name!r}).initialize(path=FILE) "
                f"or set initialize.components.{self.name}.path in the config"
            )
        return self.tagger
