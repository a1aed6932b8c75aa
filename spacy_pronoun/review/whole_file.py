"""The judgements that need all of a file: the one step between its jobs and its reports."""

from collections import Counter
from collections.abc import Sequence

from ..checker.deciding import FileOrigin, mark_of, share_certainty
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
    origin = FileOrigin(settings.origin, sum(part.length for part in parts))
    for part in parts:
        origin.observe(part.evidence)
        file.segments |= part.segments
        file.outcomes += part.outcomes
    file.origin = origin.describe()
    for part in parts:
        for suspect in part.findings:
            mark = mark_of(file.segment_of(suspect))
            if finding := origin.decide(suspect, mark, part.min_confidence):
                file.findings.append(finding)
    file.outcomes += Counter({None: len(file.findings)})
    file.outcomes -= Counter(unsure=len(file.findings))
    file.findings = share_certainty(file.findings)
    add_slips(file, parts[0].address, settings)
