"""The judgements that need all of a file: the one step between its jobs and its reports."""

from collections.abc import Sequence

from .address import add_slips
from .checked_file import CheckedFile
from .job import CheckedPart
from .settings import Settings


def judge_file(file: CheckedFile, parts: Sequence[CheckedPart], settings: Settings) -> None:
    """Give a file its findings, from what the jobs have learnt of all its parts.

    file: The file, which has no findings yet.
    parts: The results of its jobs, in the order of the text.
    settings: Those of the run.
    """
    for part in parts:
        file.findings += part.findings
        file.segments |= part.segments
        file.outcomes += part.outcomes
    add_slips(file, parts[0].address, settings)
