"""Pairs the entries of two key-value catalogues by their keys, whatever their format."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..util.errors import InputError
from .json_strings import Address
from .options import Options
from .records import Key, Segment

MAX_CATALOGUE = 20_000_000
"""Characters or bytes in one catalogue, which is held in memory while it is paired."""
MAX_ENTRIES = 200_000

_QUANTITIES = "zero", "one", "two", "few", "many", "other"
_PLURAL_SUFFIX = re.compile(rf"_(?:{'|'.join(_QUANTITIES)}|plural|[0-5])$")


class Entry(NamedTuple):
    address: Address
    text: str
    key: Key
    line: int
    may_be_note: bool = False
    """Whether it stands where some formats keep a remark for the translator."""

    @property
    def name(self) -> str:
        return ".".join(map(str, self.address))


def check_size(size: int, entries: int, path: Path) -> None:
    """Refuse a catalogue, while it is being read, once it is too large to hold."""
    if size > MAX_CATALOGUE:
        raise InputError(f"a catalogue of more than {MAX_CATALOGUE:,} characters", path)
    if entries > MAX_ENTRIES:
        raise InputError(f"a catalogue of more than {MAX_ENTRIES:,} strings", path)


def pair_entries(
    sources: list[Entry], targets: list[Entry], paths: tuple[Path, Path], options: Options
) -> Iterator[tuple[str, Segment]]:
    """Yield each translated entry with its source, and warn of those that have none."""
    source_path, path = paths
    if not sources:
        raise InputError("has no strings", source_path)
    texts = {entry.address: entry.text for entry in sources}
    uneven = _uneven_arrays(sources, targets)
    orphans = []
    paired = False
    for entry in targets:
        source = _source_text(entry.address, texts)
        if any(entry.address[:depth] in uneven for depth in range(len(entry.address))):
            source = None
        is_note = entry.may_be_note and source in (None, entry.text)
        if is_note or not entry.text.strip():
            continue
        if source is None:
            orphans.append(entry)
            continue
        paired = True
        segment = Segment(source, entry.text, *entry.key, line=entry.line, name=entry.name)
        yield options.document_name(path, *entry.key), segment
    if orphans and not paired:
        raise InputError(f"has no key in common with {source_path}", path)
    if orphans:
        first = orphans[0]
        others = f" and {len(orphans) - 1} more" if orphans[1:] else ""
        warnings.warn(
            f"{path}:{first.line}: not checked, since {source_path} lacks the key or has an array "
            f"of another length: {first.name!r}{others}",
            stacklevel=2,
        )


def _source_text(address: Address, texts: dict[Address, str]) -> str | None:
    """Find an entry's source. A plural form that the source lacks takes its general plural."""
    *parents, last = address
    keys = [last]
    if last in _QUANTITIES:
        keys.append("other")
    elif isinstance(last, str) and _PLURAL_SUFFIX.search(last):
        stem = _PLURAL_SUFFIX.sub("", last)
        keys += [stem] if last.endswith(("_one", "_0")) else []
        keys += [f"{stem}_other", f"{stem}_plural", stem]
    found = [texts[*parents, key] for key in keys if (*parents, key) in texts]
    if any(found):
        return next(filter(None, found))
    # Some projects use the source text itself as the key, and leave the source catalogue blank.
    if isinstance(last, str) and " " in last.strip():
        return last
    return None


def _uneven_arrays(sources: list[Entry], targets: list[Entry]) -> set[Address]:
    """Return the arrays that differ in length, so that their items cannot be paired by place."""
    source_lengths, target_lengths = _array_lengths(sources), _array_lengths(targets)
    return {array for array, length in target_lengths.items() if length != source_lengths[array]}


def _array_lengths(entries: list[Entry]) -> Counter[Address]:
    lengths: Counter[Address] = Counter()
    for entry in entries:
        for depth, step in enumerate(entry.address):
            if isinstance(step, int):
                lengths[entry.address[:depth]] = step + 1
    return lengths
