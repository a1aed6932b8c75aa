"""What `fix` writes: the repaired file, its diff, and an account of each finding."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from ..formats.writing import only_input, target_encoding, write_edits
from .checking import Review, counted
from .diff import unified_diff
from .lines import describe
from .placed import Placed
from .repairs import Edits, gather, read_vetted


def plan_fresh(review: Review, findings: Iterable[Placed]) -> tuple[Edits, list[str]]:
    """Return the edits for the checker's findings, and the lines that account for them."""
    found = list(findings)
    edits, reasons = gather(found)
    lines = [
        describe(finding) + (f"; left alone: {reason}" if reason else "")
        for finding, reason in zip(found, reasons, strict=True)
    ]
    repaired = reasons.count(None)
    return edits, [*lines, f"{review.summary()}; {_tally(repaired, len(found) - repaired)}"]


def plan_vetted(
    findings: Path, paths: list[Path], reading: dict[str, Any]
) -> tuple[Edits, list[str]]:
    """Return the same for a file of findings. No model is loaded."""
    edits, repaired, left = read_vetted(findings, paths, reading)
    return edits, [f"{counted(repaired + left, 'finding')}; {_tally(repaired, left)}"]


def write_fixed(
    paths: list[Path],
    reading: dict[str, Any],
    edits: Edits,
    output: Path | None,
    diff: IO[str] | None,
) -> None:
    """Write the repaired target, the diff, or both. The output may be the target itself."""
    target = only_input(paths).target
    if diff:
        with tempfile.TemporaryDirectory() as folder:
            fixed = Path(folder, target.name)
            write_edits(paths, fixed, edits, **reading)
            diff.writelines(unified_diff(target, fixed, target_encoding(paths, **reading)))
    if output:
        write_edits(paths, output, edits, **reading)


def _tally(repaired: int, left: int) -> str:
    return f"{repaired} repaired" + (f", {left} left alone" if left else "")
