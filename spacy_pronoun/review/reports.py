"""What `check` writes."""

from collections.abc import Iterable
from typing import IO

from .checking import Review
from .lines import describe
from .placed import Placed


def write_report(review: Review, findings: Iterable[Placed], style: str, out: IO[str]) -> None:
    """Write the findings as "text", "jsonl" or "html". The first two are written as they come."""
    if style == "html":
        from .page import render

        out.writelines(render(review, list(findings)))
    elif style == "jsonl":
        out.writelines(f"{finding.to_json()}\n" for finding in findings)
    else:
        out.writelines(f"{describe(finding)}\n" for finding in findings)
        print(review.summary(), file=out)
