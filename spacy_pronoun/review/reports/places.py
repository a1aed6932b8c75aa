"""Where a finding stands, as code hosts and editors want to be told."""

from collections.abc import Iterator
from pathlib import Path

from ...checker.finding import Finding
from ...formats import find_regions
from ..checked_file import CheckedFile


def located(file: CheckedFile) -> Iterator[tuple[Finding, dict[str, int]]]:
    """Yield each finding of a file with the place of its pronoun.

    A place has `line`, `column`, `end_line` and `end_column`. In a pipe, which cannot be read
    again, it has only the `line` on which the segment starts.
    """
    stretches = [
        (file.segment_of(finding).key, finding.pronoun.start, finding.pronoun.end)
        for finding in file.findings
    ]
    regions = find_regions(file.item.paths, stretches, **file.reading) if stretches else {}
    for finding, stretch in zip(file.findings, stretches, strict=True):
        region = regions.get(stretch)
        yield finding, region._asdict() if region else {"line": file.line_of(finding)}


def from_working_folder(path: Path) -> Path:
    """Return a path relative to the working folder if it lies inside that, or else absolute.

    >>> from_working_folder(Path("assets/sample.po").absolute()).as_posix()
    'assets/sample.po'
    """
    whole = path.parent.resolve() / path.name
    folder = Path.cwd().resolve()
    return whole.relative_to(folder) if whole.is_relative_to(folder) else whole
