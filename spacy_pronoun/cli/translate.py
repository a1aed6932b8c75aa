"""`translate`: the lines of a text, or the empty entries of a PO or XLIFF file."""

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
from .app import Output, app, progress
from .inputs import Reading, reading_options, refuse_overwriting
from .memory import SourceLang, TargetLang, build

if TYPE_CHECKING:
    from ..analogy.translation import Translation
    from ..formats import Segment

_WITHHELD: dict[str, Any] = {
    "translation": "",
    "method": None,
    "confidence": 0,
    "evidence": [],
    "uncovered": [],
}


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
        float, typer.Option(min=0, max=1, help="Withhold less confident translations.")
    ] = 0,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
    n_process: Annotated[
        int | None, typer.Option(min=1, help="[default: up to 4 for a long input]")
    ] = None,
) -> None:
    """Translate by analogy with a memory. A PO or XLIFF file has its empty entries filled."""
    from ..analogy.translation import Memory, memory_files
    from ..analogy.translation.batches import translate_all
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
    if saved := memory_files.saved_memory(memory):
        loaded = Memory.load(saved)
        loaded.check_languages(source_lang, target_lang)
        own = [None if lang == "xx" else lang for lang in loaded.languages]
        languages = memory_files.choose_languages(
            [source], source_lang or own[0], target_lang or own[1]
        )
    else:
        languages = memory_files.choose_languages([*memory, source], source_lang, target_lang)
        loaded = build(memory_files.read_entries(memory, languages, **reading), languages)
    reading.update(source_lang=languages[0], target_lang=languages[1], double_spaced=True)

    segments, texts = tee(_segments(source, kind, reading))
    found = translate_all(loaded, (s.source for s in texts), min_confidence, n_process, saved)
    results = zip(segments, progress(found, "Translating"), strict=True)
    if fillable:
        _fill(source, output, list(results), style, reading)
    else:
        with write_results(output) as file:
            file.writelines(_line(segment, best, style) for segment, best in results)


def _fill(
    source: Path,
    output: Path | None,
    results: list[tuple["Segment", "Translation | None"]],
    style: Format,
    reading: Reading,
) -> None:
    from ..formats import fill

    with tempfile.TemporaryDirectory() as folder:
        target = output or Path(folder, source.name)
        filled = fill(source, target, {s.key: best.text for s, best in results if best}, **reading)
        if style == Format.jsonl:
            lines = (_line(s, best if s.key in filled else None, style) for s, best in results)
            sys.stdout.writelines(lines)
        elif not output:
            sys.stdout.buffer.write(target.read_bytes())
    print(f"Filled {len(filled)} of {len(results)} empty entries for review.", file=sys.stderr)


def _segments(path: Path, kind: str, reading: Reading) -> Iterable["Segment"]:
    from ..formats import Segment, read_documents, untranslated
    from ..formats.options import Options
    from ..util.files import format_suffix, read_lines

    suffix = format_suffix(path)
    if kind in ("po", "xliff"):
        return untranslated(path, **reading)
    if kind in ("tmx", "jsonl") or suffix in (".tsv", ".csv"):
        documents = read_documents([path], **reading)
        return (segment for document in documents for segment in document.segments)
    encoding, _ = Options(**reading).source_text
    lines = read_lines(path, encoding)
    return (Segment(line, "", number) for number, line in enumerate(lines, 1))


def _line(segment: "Segment", best: "Translation | None", style: Format) -> str:
    if style == Format.jsonl:
        record = {"segment": segment.number, "source": segment.source}
        return (
            json.dumps(record | (best.to_json() if best else _WITHHELD), ensure_ascii=False) + "\n"
        )
    if not best:
        return "\n"
    fields = [" ".join(best.text.replace("\t", " ").splitlines())]
    if style == Format.text:
        fields += best.method, f"{best.confidence:.2f}", " ".join(best.uncovered)
    return "\t".join(fields).rstrip("\t") + "\n"
