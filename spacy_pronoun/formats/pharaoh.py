"""Word links in Pharaoh format: `0-0 1-2`, source first, counted from 0."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..util.errors import InputError

Link = tuple[int, int]

_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def parse_links(text: str, lengths: tuple[int, int], path: Path, line: int) -> list[Link]:
    """Parse the links of one segment pair that has `lengths` words on its two sides."""
    links = []
    for field in text.split():
        match = _LINK.fullmatch(field)
        if not match:
            raise InputError(f"{field[:40]!r} is not a link such as 0-1", path, line)
        source, target = int(match[1]), int(match[2])
        if source >= lengths[0] or target >= lengths[1]:
            raise InputError(
                f"link {field} is out of range: the source has {lengths[0]} words and the "
                f"target {lengths[1]}, counted from 0",
                path,
                line,
            )
        links.append((source, target))
    return links


def format_links(links: Iterable[Link]) -> str:
    return " ".join(f"{source}-{target}" for source, target in links)
