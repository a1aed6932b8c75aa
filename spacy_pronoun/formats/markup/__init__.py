"""The one reading of the markup that a segment holds as text, such as `<b>`, `%s` or `*word*`.

`read_markup` gives the plain text and a map back to the raw one, `raw_edits` takes an edit back
through that map, and `find_markup` lists the markup itself.
"""

from .reading import (
    Branch,
    PlainText,
    find_markup,
    other_branches,
    plain_text,
    raw_edits,
    read_markup,
)
from .scanning import MAX_NESTING, Kind, Markup

__all__ = [
    "MAX_NESTING",
    "Branch",
    "Kind",
    "Markup",
    "PlainText",
    "find_markup",
    "other_branches",
    "plain_text",
    "raw_edits",
    "read_markup",
]
