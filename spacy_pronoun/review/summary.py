"""What a run has checked, passed over and failed on. Its size does not grow with the files."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .checked_file import CheckedFile

_EXAMPLES = 3
"""How many files a note names."""
_MIN_WITHOUT_ANTECEDENT = 4
_MIN_SHARE_WITHOUT_ANTECEDENT = 0.1
"""Running text that is read a sentence at a time has more such pronouns than a catalogue has."""
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass
class _Files:
    """A count of files, and the first few of them."""

    count: int = 0
    examples: list[Path] = field(default_factory=list)

    def add(self, path: Path) -> None:
        self.count += 1
        if len(self.examples) < _EXAMPLES:
            self.examples.append(path)

    def __str__(self) -> str:
        more = self.count - len(self.examples)
        return ", ".join(map(str, self.examples)) + (f" and {more} more" if more else "")


class Summary:
    """The account of one run.

    tell: Is given each line that the user should see at once.
    verbose: Whether there is such a line for every file, and not only for errors.

    >>> summary = Summary(print)
    >>> summary.pass_over(Path("es.po"), "in a language without a model")
    >>> print(*summary.notes())
    note: passed over, in a language without a model: es.po
    """

    def __init__(self, tell: Callable[[str], None], verbose: bool = False) -> None:
        self._tell = tell
        self._verbose = verbose
        self.files = 0
        self.found = 0
        self.dismissed = 0
        self.errors: list[tuple[Path, str]] = []
        self._outcomes: Counter[str | None] = Counter()
        self._assumptions: Counter[str] = Counter()
        self._passed_over: dict[str, _Files] = {}
        self._lacking_context = _Files()

    def add(self, file: "CheckedFile") -> None:
        """Count a file that has been checked."""
        self.files += 1
        self.found += len(file.findings)
        self.dismissed += file.dismissed
        self._outcomes += file.outcomes
        address = file.assumed_address and f"{file.assumed_address} address"
        assumptions = list(filter(None, [file.origin, address]))
        self._assumptions.update(assumptions)
        if _lacks_context(file):
            self._lacking_context.add(file.path)
        if self._verbose:
            assumed = f", assumed {' and '.join(assumptions)}" if assumptions else ""
            self._tell(printable(f"{file.path}: checked with {file.model}{assumed}"))

    def pass_over(self, path: Path, reason: str) -> None:
        """Count a file or folder that was left out, and is no error."""
        self._passed_over.setdefault(reason, _Files()).add(path)
        if self._verbose:
            self._tell(printable(f"{path}: passed over, {reason}"))

    def fail(self, path: Path, error: Exception | str) -> None:
        """Report a file that should have been checked or repaired, and was not."""
        message = str(error)
        if isinstance(error, OSError) and error.strerror:
            message = f"{error.filename or path}: {error.strerror}"
        if str(path) not in message:
            message = f"{path}: {message}"
        self.errors.append((path, message))
        self._tell(printable(f"error: {message}"))

    def notes(self) -> Iterator[str]:
        """Yield a line for each reason to pass files over, and any advice."""
        for reason, files in self._passed_over.items():
            yield printable(f"note: passed over, {reason}: {files}")
        if self._lacking_context.count:
            yield printable(
                f"note: many pronouns have no antecedent in their own unit in "
                f"{self._lacking_context}; if the units are running text, pass --in-order"
            )

    def line(self, repairs: str = "") -> str:
        """Return the counts as one line. `repairs` is what `fix` has to add to them."""
        total = self._outcomes.total()
        checked = self._outcomes[None]
        parts = [f"{checked} of {counted(total, 'pronoun')} checked"]
        if total > checked:
            reasons = (f"{n} {reason}" for reason, n in self._outcomes.most_common() if reason)
            parts.append(f"{total - checked} skipped ({', '.join(reasons)})")
        parts.append(counted(self.found, "finding"))
        if self.dismissed:
            parts.append(f"{self.dismissed} dismissed")
        return self._file_counts() + "; ".join(
            filter(None, [", ".join(parts), repairs, self._assumed()])
        )

    def _file_counts(self) -> str:
        passed_over = sum(files.count for files in self._passed_over.values())
        if self.files == 1 and not passed_over and not self.errors:
            return ""
        parts = [f"{counted(self.files, 'file')} checked"]
        if passed_over:
            parts.append(f"{passed_over} passed over")
        if self.errors:
            parts.append(f"{len(self.errors)} failed")
        return ", ".join(parts) + ": "

    def _assumed(self) -> str:
        if not self._assumptions:
            return ""
        if self.files == 1:
            return f"assumed {' and '.join(self._assumptions)}"
        shares = (f"{what} in {counted(n, 'file')}" for what, n in self._assumptions.most_common())
        return f"assumed {', '.join(shares)}"


def _lacks_context(file: "CheckedFile") -> bool:
    """Whether a file whose units were read apart seems to be running text."""
    without = file.outcomes["no antecedent"]
    judged = without + file.outcomes[None] + file.outcomes["unsure"]
    least = max(_MIN_WITHOUT_ANTECEDENT, _MIN_SHARE_WITHOUT_ANTECEDENT * judged)
    return file.units_apart and without >= least


def counted(number: int, noun: str) -> str:
    """Return a number with its noun.

    >>> counted(1, "file"), counted(2, "file")
    ('1 file', '2 files')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"


def printable(text: str) -> str:
    """Return text as one line that can steer neither a terminal nor a CI job's log.

    >>> print(printable("a\\nb"))
    a\\nb
    """
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
