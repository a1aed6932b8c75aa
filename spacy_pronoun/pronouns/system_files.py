"""The files that `compare` reads: a source, its reference, and systems' outputs, line for line."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..formats import Document, group_inputs, read_documents
from ..util.errors import InputError
from ..util.files import read_lines
from ..util.words import normalize
from .pairs import LanguagePair, get_pair


def read_test_set(source: Path, reference: Path, **options: Any) -> list[Document]:
    """Read the source with its reference. Blank lines, or `doc_ids`, divide them into documents."""
    if [item.format for item in group_inputs([source, reference])] != ["text"]:
        raise InputError("compare reads plain text, with a segment on each line", source)
    return list(read_documents([source, reference], **options))


def read_system(path: Path, documents: Sequence[Document], encoding: str | None) -> list[list[str]]:
    """Return a system's segments for each document. It may have left some of them empty."""
    lines = list(read_lines(path, encoding))
    numbers = {segment.number for document in documents for segment in document.segments}
    if len(lines) < max(numbers):
        raise InputError(f"has {len(lines)} lines, but the source has {max(numbers)}", path)
    for number, line in enumerate(lines, 1):
        if line.strip() and number not in numbers:
            message = "the source has no text on this line; the files must match line for line"
            raise InputError(message, path, number)
    return [[lines[segment.number - 1] for segment in each.segments] for each in documents]


def system_names(paths: Sequence[Path]) -> list[str]:
    """Name each system by its file, with as many of its folders as it takes to tell them apart."""
    if len({path.name for path in paths}) == len(set(paths)):
        return [path.name for path in paths]
    absolute = [path.absolute() for path in paths]
    shared = os.path.commonpath([path.parent for path in absolute])
    return [path.relative_to(shared).as_posix() for path in absolute]


def likeliest_pair(documents: Sequence[Document], names: Sequence[str]) -> str:
    """Return the name of the pair that has the most of its pronouns in the reference."""
    text = normalize(" ".join(s.target for each in documents for s in each.segments)[:100_000])
    words = Counter(re.findall(r"\w+'?", text))

    def occurrences(pair: LanguagePair) -> int:
        return sum(words[word] for word in (*pair.classes, *pair.spellings, *pair.other_pronouns))

    return max(names, key=lambda name: occurrences(get_pair(name)))
