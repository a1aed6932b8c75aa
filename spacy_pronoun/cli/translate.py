"""`translate`: the lines of a text, or the empty entries of a PO or XLIFF file."""

import csv
import io
import json
import sys
import tempfile
from collections.abc import Iterable
from enum import StrEnum
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..util.errors import InputError
from ..util.outputs import write_results
from ..util.translation_defaults import MIN_CONFIDENCE
from .app import Output, app, progress
from .inputs import Reading, reading_options, refuse_overwriting
from .memory import SourceLang, TargetLang, build

if TYPE_CHECKING:
    from ..analogy.translation import Memory, Translation
    from ..formats import Segment

_WITHHELD: dict[str, Any] = {
    "translation": "",
    "method": None,
    "confidence": 0,
    "evidence": [],
    "uncovered": [],
    "doubts": [],
}
_SPREADSHEETS = {".tsv": "\t", ".csv": ","}
_FORMULA_SIGNS = "=", "+", "-", "@"
"""A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first."""


class Format(StrEnum):
    text = "text"
    plain = "plain"
    jsonl = "jsonl"


@app.command()
@reading_options
def translate(
    memory: Annotated[
        list[Path],
        typer.Argument(help="A file from build-memory, a pipeline folder, or bilingual files."),
    ],
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A segment a line, or a bilingual file.")
    ],
    reading: Reading,
    output: Output = None,
    style: Annotated[
        Format,
        typer.Option(
            "--format",
            help="text: translation, method, confidence and uncovered words, between tabs; "
            "plain: the translation alone; jsonl: the evidence too.",
        ),
    ] = Format.text,
    min_confidence: Annotated[
        float,
        typer.Option(
            min=0,
            max=1,
            help="Withhold less confident drafts, and those whose meaning is in doubt. "
            "0 gives them all.",
        ),
    ] = MIN_CONFIDENCE,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
    n_process: Annotated[
        int | None, typer.Option(min=1, help="[default: up to 4 for a long input]")
    ] = None,
) -> None:
    """Translate by analogy with a memory. A PO or XLIFF file has its empty entries filled."""
    from ..analogy.translation.batches import translate_all
    from ..analogy.translation.memory_files import context_of
    from ..formats import group_inputs
    from ..util.files import format_suffix

    if format_suffix(source) in (".srt", ".vtt", ".sbv"):
        raise InputError(
            "subtitles can be a memory, but not the input; give a segment a line", source
        )
    kind = group_inputs([source])[0].format
    fillable = kind in ("po", "xliff")
    if not (fillable and output and output.exists() and output.samefile(source)):
        refuse_overwriting(output, source, *memory, reading["doc_ids"])
    source.stat()
    loaded, languages = _open_memory(memory, source, (source_lang, target_lang), reading)
    reading.update(source_lang=languages[0], target_lang=languages[1], double_spaced=True)

    segments, asked = tee(_segments(source, kind, reading))
    requests = ((segment.source, context_of(segment, kind)) for segment in asked)
    found = translate_all(loaded, requests, min_confidence, n_process)
    results = zip(segments, progress(found, "Translating"), strict=True)
    if fillable:
        _fill(source, output, list(results), style, reading)
        return
    suffix = format_suffix(output) if output else ""
    total = translated = 0
    with write_results(output) as file:
        for segment, best in results:
            file.write(
                _record(segment, best) if style == Format.jsonl else _row(best, style, suffix)
            )
            total += bool(segment.source.strip())
            translated += best is not None
    if min_confidence and translated < total:
        advice = "--min-confidence 0 also gives the doubtful drafts"
        print(f"Withheld {total - translated} of {total}; {advice}.", file=sys.stderr)


def _open_memory(
    paths: list[Path], source: Path, asked: tuple[str | None, str | None], reading: Reading
) -> tuple["Memory", tuple[str, str]]:
    """Load or build the memory, and return it with the languages to read the input in."""
    from ..analogy.translation import Memory, memory_files

    saved = memory_files.saved_memory(paths)
    if not saved:
        languages = memory_files.choose_languages(paths, *asked, source)
        return build(memory_files.read_entries(paths, languages, **reading), languages), languages
    memory = Memory.load(saved)
    memory.check_languages(*asked)
    own = [None if lang == "xx" else lang for lang in memory.languages]
    languages = memory_files.choose_languages([source], asked[0] or own[0], asked[1] or own[1])
    if all(own):
        entries = list(zip(memory.sources, memory.targets, strict=True))
        memory_files.check_sides(entries, languages, saved)
    return memory, languages


def _fill(
    source: Path,
    output: Path | None,
    results: list[tuple["Segment", "Translation | None"]],
    style: Format,
    reading: Reading,
) -> None:
    from ..formats import fill

    drafts = {segment.key: best for segment, best in results if best}
    texts = {key: draft.text for key, draft in drafts.items()}
    notes = {key: draft.describe() for key, draft in drafts.items()}
    with tempfile.TemporaryDirectory() as folder:
        target = output or Path(folder, source.name)
        filled = fill(source, target, texts, notes, **reading)
        if style == Format.jsonl:
            lines = (_record(s, best if s.key in filled else None) for s, best in results)
            sys.stdout.writelines(lines)
        elif not output:
            sys.stdout.buffer.write(target.read_bytes())
    print(f"Filled {len(filled)} of {len(results)} empty entries for review.", file=sys.stderr)


def _segments(path: Path, kind: str, reading: Reading) -> Iterable["Segment"]:
    from ..formats import Segment, read_sources, untranslated
    from ..formats.options import Options
    from ..util.files import format_suffix, read_lines

    if kind in ("po", "xliff"):
        return untranslated(path, **reading)
    if kind in ("tmx", "jsonl") or format_suffix(path) in _SPREADSHEETS:
        return read_sources(path, **reading)
    encoding, _ = Options(**reading).source_text
    lines = read_lines(path, encoding)
    return (Segment(line, "", number) for number, line in enumerate(lines, 1))


def _record(segment: "Segment", best: "Translation | None") -> str:
    record = {"segment": segment.number, "source": segment.source}
    return json.dumps(record | (best.to_json() if best else _WITHHELD), ensure_ascii=False) + "\n"


def _row(best: "Translation | None", style: Format, suffix: str) -> str:
    """Return a line of the report, for a file with this suffix."""
    if not best:
        return "\n"
    cells = ["\\n".join(best.text.replace("\t", " ").splitlines())]
    if style == Format.text:
        cells += best.method, f"{best.confidence:.2f}", " ".join(best.uncovered)
    if suffix not in _SPREADSHEETS:
        return "\t".join(cells).rstrip("\t") + "\n"
    row = io.StringIO()
    writer = csv.writer(row, delimiter=_SPREADSHEETS[suffix], lineterminator="\n")
    writer.writerow("'" + cell if cell.startswith(_FORMULA_SIGNS) else cell for cell in cells)
    return row.getvalue()
