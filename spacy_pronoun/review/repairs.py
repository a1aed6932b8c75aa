"""Decides which findings `fix` repairs. A chain of pronouns is repaired whole or not at all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..checker.finding import Finding
from ..formats import Edit
from ..formats.inputs import Input
from ..formats.records import Key
from .chains import find_chains
from .checked_file import CheckedFile
from .reports.text import describe

Edits = dict[Key, list[Edit]]

REPAIRED = "repaired"
FOR_REVIEW = "left for review"
LEFT_ALONE = "left alone"

LOCKED = "its unit is locked"
COLLISION = "it overlaps another repair"
NO_REPAIR = "there is no safe repair"


@dataclass
class Plan:
    """What `fix` will do to one file."""

    item: Input
    reading: dict[str, Any]
    edits: Edits = field(default_factory=dict)
    fates: Counter[str] = field(default_factory=Counter)
    """How many findings are `REPAIRED`, `FOR_REVIEW` and `LEFT_ALONE`."""
    lines: list[str] = field(default_factory=list)
    """The account to give once the file has been written."""


def withhold_repairs(file: CheckedFile, dismissed: Sequence[bool]) -> list[Finding]:
    """Take the edits from each chain that touches a locked unit or a dismissed pronoun.

    file: A file with all its findings.
    dismissed: For each finding, whether the baseline has it.
    Returns the findings. Those that lost their edits say why.
    """
    findings = list(file.findings)
    for chain in find_chains([finding.edits for finding in findings]):
        places = [place for i in chain for place, _ in findings[i].edits]
        places += [findings[i].pronoun.segment for i in chain]
        if any(file.segments[place].locked for place in places):
            reason = LOCKED
        elif any(dismissed[i] for i in chain):
            reason = "the repair would change a dismissed pronoun"
        else:
            continue
        for i in chain:
            findings[i] = replace(findings[i], edits=(), also=(), unrepairable=reason)
    return findings


def plan_certain(file: CheckedFile) -> Plan:
    """Plan the repair of each chain of a file whose findings are all certain."""
    plan = Plan(file.item, file.reading)
    remarks: dict[int, str] = {}
    for chain in find_chains([finding.edits for finding in file.findings]):
        findings = [file.findings[i] for i in chain]
        repair = [edit for finding in findings for edit in file.edits_of(finding)]
        if not repair:
            fate, reason = LEFT_ALONE, findings[0].unrepairable or NO_REPAIR
        elif not any(finding.certain for finding in findings):
            fate, reason = FOR_REVIEW, "it is not certain"
        elif not all(finding.certain for finding in findings):
            fate, reason = FOR_REVIEW, "another pronoun of its chain is not certain"
        elif not add_repair(plan.edits, repair):
            fate, reason = LEFT_ALONE, COLLISION
        else:
            fate, reason = REPAIRED, ""
        plan.fates[fate] += len(chain)
        remarks |= dict.fromkeys(chain, f"; {fate}: {reason}" if reason else "")
    plan.lines = [describe(file, finding) + remarks[i] for i, finding in enumerate(file.findings)]
    return plan


def add_repair(edits: Edits, repair: Iterable[tuple[Key, Edit]]) -> bool:
    """Add all the edits of a repair, or none if any two edits would then collide.

    edits: The edits that are planned so far, by the keys of their segments.
    repair: The new ones, each after its segment's key.
    Returns whether they were added.

    >>> edits = {(1, 0): [Edit(0, 2, "ab", "c")]}
    >>> add_repair(edits, [((2, 0), Edit(0, 1, "a", "b")), ((1, 0), Edit(1, 2, "b", "d"))])
    False
    >>> list(edits)
    [(1, 0)]
    """
    changed: Edits = {}
    for key, edit in repair:
        planned = changed.setdefault(key, list(edits.get(key, [])))
        if edit in planned:
            continue
        if any(_collide(edit, other) for other in planned):
            return False
        planned.append(edit)
    edits |= changed
    return True


def _collide(first: Edit, second: Edit) -> bool:
    return first.start == second.start or (first.start < second.end and second.start < first.end)
