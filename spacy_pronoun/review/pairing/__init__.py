"""Makes sure that the two sides of an input translate each other, before they are checked.

The checker finds nothing wrong in text of another language, and the wrong things in shifted text.
"""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...bundled import BUNDLED
from ...formats import Document, Segment
from ...formats.inputs import Input
from .wording import Wording

if TYPE_CHECKING:
    from ...alignment import Aligner

_WINDOW = 30_000
"""Characters that are judged together."""
_SEGMENT_COST = 20
"""Characters that each segment counts for besides its text, so that empty ones fill a window."""
_MAY_BE_UNTRANSLATED = "po", "xliff", "json_catalogue", "android"
"""In these formats, a file in which nothing is translated yet is an ordinary thing."""


def confirmed(
    documents: Iterable[Document],
    item: Input,
    languages: tuple[str, str],
    aligner: "Aligner | None",
    reading: dict[str, Any] | None = None,
) -> Iterator[Document]:
    """Pass an input's documents on, each once it and the text after it have been judged.

    languages: The codes of the source and the target language.
    aligner: A word aligner for those languages. Without one, shifted text goes unnoticed.
    reading: The keywords with which the documents were read.
    Raises `InputError`, with the place, if the sides do not translate each other.
    """
    documents = iter(documents)
    first = next(documents, None)
    if first is None and item.format in _MAY_BE_UNTRANSLATED:
        return
    if aligner and not _is_for(aligner, languages):
        aligner = None
    wording = Wording(item, languages, aligner)
    if first is None:
        wording.finish()
        return
    # Numba is loaded only now, so that a file that cannot be read is refused at once.
    from .order import SegmentOrder, confirm_timing

    is_timed = item.format == "subtitles" and all(path.is_file() for path in item.paths)
    order = SegmentOrder(item, aligner) if aligner and not is_timed else None
    # It takes some segments to be sure of a shift, so documents wait for one more window.
    waiting: list[Document] = []
    for count, (window, ended, is_last) in enumerate(_windows(chain([first], documents))):
        wording.add(window)
        if is_last:
            wording.finish()
        if order:
            order.add(window, is_last)
        elif aligner and count == 0:
            confirm_timing(item, aligner, reading or {})
        yield from waiting
        waiting = ended
    yield from waiting


@lru_cache(maxsize=4)
def aligner_of(model: str) -> "Aligner | None":
    """Load only the word aligner of a shipped pipeline, an installed one or a folder."""
    from ...alignment.aligner import Aligner, find_file

    for folder in _folders(model):
        if (file := find_file(folder)) and file.stat().st_size:
            return Aligner.load(file)
    return None


def _folders(model: str) -> Iterator[Path]:
    """Yield the folders in which a model's aligner may be."""
    meta = BUNDLED / model / "meta.json"
    if meta.is_file():
        # A shipped pipeline may hold only what it adds to another one.
        yield BUNDLED / json.loads(meta.read_bytes()).get("extends", model)
    if Path(model).is_dir():
        yield Path(model)
    elif model.isidentifier() and (package := find_spec(model)) and package.origin:
        yield from Path(package.origin).parent.glob(f"{model}-*")


def _is_for(aligner: "Aligner", languages: tuple[str, str]) -> bool:
    return all(
        own in (given, "xx") for own, given in zip(aligner.languages, languages, strict=True)
    )


def _windows(documents: Iterator[Document]) -> Iterator[tuple[list[Segment], list[Document], bool]]:
    """Yield each window of segments, the documents that end in it, and whether it is the last."""
    window: list[Segment] = []
    ended: list[Document] = []
    size = 0
    for document in documents:
        for segment in document.segments:
            if size > _WINDOW:
                yield window, ended, False
                window, ended, size = [], [], 0
            window.append(segment)
            size += len(segment.source) + len(segment.target) + _SEGMENT_COST
        ended.append(document)
    yield window, ended, True
