"""What the source and target taggers share: a compact tagger, and how it is loaded and saved."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe

from ..bundled import BUNDLED
from ..errors import InputError
from ..tagging.tagger import Tagger

FILE = "model"


class TaggerPipe(Pipe):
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
            for file in BUNDLED.glob(f"{self._shipped}/{FILE}"):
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

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._tagger = Tagger.from_bytes(data) if data else None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if self.tagger is not None:
            self.tagger.save(Path(path, FILE))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if Path(path).is_dir():
            self._tagger = Tagger.load(Path(path, FILE))
        return self

    def _tagger_for(self, lang: str) -> Tagger:
        if self.tagger is None or lang not in (self.tagger.lang, "xx"):
            raise InputError(
                f"{self.name} has no tagger for {lang!r}; make one with `spacy-pronoun "
                f"train-tagger`, then call nlp.get_pipe({self.name!r}).initialize(path=FILE) "
                f"or set initialize.components.{self.name}.path in the config"
            )
        return self.tagger
