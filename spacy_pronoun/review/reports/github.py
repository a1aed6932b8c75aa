"""Findings as workflow commands, which GitHub Actions shows as annotations on a pull request."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..checked_file import CheckedFile
from ..checking import Review
from ..summary import printable
from .places import from_working_folder, located
from .text import change, why

_PROPERTIES = {"line": "line", "column": "col", "end_line": "endLine", "end_column": "endColumn"}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def github_report(review: Review, files: Iterable[CheckedFile]) -> Iterator[str]:
    """Yield an annotation for each finding, and for each file that could not be checked."""
    for file in files:
        for finding, place in located(file):
            properties: dict[str, object] = {_PROPERTIES[name]: n for name, n in place.items()}
            properties["title"] = f"spacy-pronoun ({finding.kind})"
            message = f"{change(finding)}: {why(file, finding)}"
            yield _command(
                "error" if finding.certain else "warning", file.path, properties, message
            )
    for path, message in review.summary.errors:
        yield _command("error", path, {"title": "spacy-pronoun (not checked)"}, message)


def _command(level: str, path: Path, properties: dict[str, object], message: str) -> str:
    named = {"file": from_working_folder(path).as_posix(), **properties}
    listed = ",".join(
        f"{k}={str(value).translate(_PROPERTY_ESCAPES)}" for k, value in named.items()
    )
    return printable(f"::{level} {listed}::{message.translate(_MESSAGE_ESCAPES)}") + "\n"
