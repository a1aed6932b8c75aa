"""What `fix` writes: the repaired files, their diff, and an account of each finding."""

import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from ..formats.writing import target_encoding, write_edits
from ..util.errors import InputError
from .diff import unified_diff
from .repairs import FOR_REVIEW, LEFT_ALONE, REPAIRED, Plan
from .summary import Summary


class Fixer:
    """Carries out plans, and counts what has really been done.

    output: The file to write, if there is one input and it is not repaired in place.
    in_place: Whether each repaired file takes the place of its original.
    diff: Where to write the changes as a diff, if anywhere.
    """

    def __init__(self, output: Path | None, in_place: bool, diff: IO[str] | None) -> None:
        self._output = output
        self._in_place = in_place
        self._diff = diff
        self.fates: Counter[str] = Counter()

    def carry_out(self, plans: Iterable[Plan], summary: Summary, account: IO[str]) -> None:
        """Write each file and then its account. One that fails is reported, and stops no other."""
        for plan in plans:
            try:
                changes = self._write(plan)
            except (InputError, OSError) as error:
                if isinstance(error, BrokenPipeError):
                    raise
                summary.fail(plan.item.target, error)
                self.fates[LEFT_ALONE] += plan.fates.total()
                continue
            self.fates += plan.fates
            if self._diff:
                self._diff.write(changes)
            account.writelines(f"{line}\n" for line in plan.lines)

    def tally(self) -> str:
        """Return what became of the findings, such as "2 repaired, 1 left for review"."""
        verb = REPAIRED if self._output or self._in_place else f"would be {REPAIRED}"
        left = [f"{n} {fate}" for fate in (FOR_REVIEW, LEFT_ALONE) if (n := self.fates[fate])]
        return ", ".join([f"{self.fates[REPAIRED]} {verb}", *left])

    def _write(self, plan: Plan) -> str:
        """Write a file wherever it should go, and return its diff if one is wanted."""
        paths, target = plan.item.paths, plan.item.target
        changes = ""
        if self._diff and plan.edits:
            with tempfile.TemporaryDirectory() as folder:
                repaired = Path(folder, target.name)
                write_edits(paths, repaired, plan.edits, **plan.reading)
                encoding = target_encoding(paths, **plan.reading)
                changes = "".join(unified_diff(target, repaired, encoding))
        if self._output:
            write_edits(paths, self._output, plan.edits, **plan.reading)
        elif self._in_place and plan.edits:
            write_edits(paths, target, plan.edits, **plan.reading)
        return changes
