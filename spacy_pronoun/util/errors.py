"""The one error that users are meant to read."""

from os import PathLike


class InputError(ValueError):
    """A file, text or setting that cannot be used. The command prints it and exits with 2.

    message: What is wrong, and if possible what to do about it.
    path, line: Where it is wrong, if that is in a file.

    >>> str(InputError("the quote is never closed", "fr.po", 12))
    'fr.po:12: the quote is never closed'
    """

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = ":".join(str(part) for part in (path, line) if part is not None)
        super().__init__(f"{place}: {message}" if place else message)


def check_version(
    kind: str,
    found: int,
    known: int,
    path: str | PathLike[str] | None = None,
    line: int | None = None,
) -> None:
    """Refuse a stored format that is newer than this package."""
    if found > known:
        raise InputError(f"{kind} format {found} is too new; upgrade spacy-pronoun", path, line)
