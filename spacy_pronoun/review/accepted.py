"""`fix --apply`: plans the repairs that a person has accepted. No model is loaded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..formats import Edit, Segment, read_documents
from ..formats.markup import read_markup
from ..formats.records import Key
from ..formats.writing import edited, only_input
from ..util.errors import InputError
from ..util.words import normalize
from .chains import find_chains
from .discovery import Finder, Translation
from .records import Record, read_records
from .repairs import COLLISION, LEFT_ALONE, LOCKED, NO_REPAIR, REPAIRED, Edits, Plan, add_repair
from .settings import Settings
from .summary import Summary, printable


class _Accepted(NamedTuple):
    """A line of a findings file."""

    line: int
    id: str
    partners: list[str]
    file: str
    source_file: str | None
    edits: list[tuple[Key, Edit]]
    targets: dict[Key, str]
    """How the segments read when they were checked."""
    unrepairable: str | None


class AcceptedFindings:
    """A findings file, from which a person has taken out all that should not be repaired."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._by_file: dict[str, list[_Accepted]] = defaultdict(list)
        for line, record in read_records(path):
            finding = _parse(record, path, line)
            self._by_file[finding.file].append(finding)

    def plan_one(self, translation: Translation) -> Plan:
        """Plan the repair of one file. It may have been renamed, if the findings name no other."""
        target = translation.item.target
        files = list(self._by_file)
        if len(files) > 1:
            files = [name for name in files if Path(name).exists() and target.samefile(name)]
            if not files:
                cause = f"has findings for several files, but none for {target}"
                raise InputError(cause, self._path)
        return self._plan(translation, [found for name in files for found in self._by_file[name]])

    def plan_all(
        self, paths: Sequence[Path], reading: dict[str, Any], summary: Summary
    ) -> Iterator[Plan]:
        """Plan the repair of each file that the findings name.

        paths: Only these files, and those in these folders, are repaired.
        reading: The keywords of `read_documents`.
        summary: Is told of the other files, and of those that the findings do not fit.
        """
        roots = [path.resolve(strict=True) for path in paths]
        for name, findings in self._by_file.items():
            target = Path(name)
            try:
                if not target.exists():
                    raise InputError("no such file; run fix in the folder where check ran", name)
                if not any(target.resolve().is_relative_to(root) for root in roots):
                    summary.pass_over(target, "outside the paths to repair")
                    continue
                source = findings[0].source_file
                named = [Path(source), target] if source else [target]
                for translation in Finder(reading, Settings(), summary).translations(named):
                    yield self._plan(translation, findings)
            except (InputError, OSError) as error:
                summary.fail(target, error)

    def _plan(self, translation: Translation, findings: list[_Accepted]) -> Plan:
        plan = Plan(translation.item, translation.reading)
        now = _read_segments(translation, {key for found in findings for key, _ in found.edits})
        all_edits: Edits = {}
        chains = []
        for places in find_chains([finding.edits for finding in findings]):
            chain = [findings[i] for i in places]
            repair = [edit for finding in chain for edit in finding.edits]
            place = f"{self._path}:{chain[0].line}"
            if reason := _reason_to_leave(chain, now):
                plan.fates[LEFT_ALONE] += len(chain)
                plan.lines.append(printable(f"{place}: {LEFT_ALONE}: {reason}"))
            elif add_repair(all_edits, repair):
                plan.fates[REPAIRED] += len(chain)
                chains.append((chain, repair))
            else:
                raise InputError(f"cannot be applied: {COLLISION}", place)
        for chain, repair in chains:
            targets = {key: text for finding in chain for key, text in finding.targets.items()}
            if not _differing(targets, now):
                add_repair(plan.edits, repair)
                continue
            # A repair that was applied before counts as made, and changes nothing.
            repaired = {key: edited(text, all_edits.get(key, [])) for key, text in targets.items()}
            if changed := _differing(repaired, now):
                segment = f"segment {changed[0][0]} of {translation.item.target}"
                cause = f"{segment} has changed since this finding; check it again"
                raise InputError(cause, self._path, chain[0].line)
        return plan


def _read_segments(translation: Translation, keys: set[Key]) -> dict[Key, Segment]:
    only_input(translation.item.paths)
    documents = read_documents(translation.item.paths, **translation.reading)
    segments = (segment for document in documents for segment in document.segments)
    return {segment.key: segment for segment in segments if segment.key in keys}


def _reason_to_leave(chain: list[_Accepted], now: dict[Key, Segment]) -> str | None:
    keys = {key for finding in chain for key, _ in finding.edits}
    accepted = Counter(finding.id for finding in chain)
    if not keys:
        return chain[0].unrepairable or NO_REPAIR
    if any(Counter([finding.id, *finding.partners]) - accepted for finding in chain):
        return "its repair would also change a pronoun that was not accepted"
    if any(now[key].locked for key in keys if key in now):
        return LOCKED
    return None


def _differing(targets: dict[Key, Any], now: dict[Key, Segment]) -> list[Key]:
    return [key for key, text in targets.items() if key not in now or now[key].target != text]


def _parse(record: Record, path: Path, line: int) -> _Accepted:
    try:
        edits = [(_key(edit), _edit(edit)) for edit in record["edits"]]
        segments = [record, *record.get("other_targets", [])]
        targets = {_key(segment): str(segment["target"]) for segment in segments}
        suggestion = str(record["suggestion"])
        partners = [str(partner) for partner in record["partners"]]
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError("a finding with missing or damaged fields", path, line) from None
    own = _key(record)
    result = edited(targets[own], [edit for key, edit in edits if key == own])
    if edits and not (result and normalize(suggestion) in normalize(read_markup(result).text)):
        raise InputError(f"its edits do not give the suggestion {suggestion!r}", path, line)
    return _Accepted(
        line=line,
        id=record["id"],
        partners=partners,
        file=str(record.get("file")),
        source_file=str(record.get("source_file") or "") or None,
        edits=edits,
        targets={key: targets[key] for key, _ in edits if key in targets},
        unrepairable=record.get("unrepairable"),
    )


def _key(record: Record) -> Key:
    number, part = record["key"]
    return int(number), int(part)


def _edit(record: Record) -> Edit:
    return Edit(int(record["start"]), int(record["end"]), str(record["old"]), str(record["new"]))
