"""`translate`: the lines of a text, or the empty entries of a PO or XLIFF file."""

import json
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from enum import StrEnum
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import InputError
from .app import Encoding, app, progress
from .inputs import Columns, refuse_overwriting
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
def translate(
    memory: Annotated[
        list[Path],
        typer.Argument(help="A file from build-memory, a pipeline folder, or bilingual files."),
    ],
    source: Annotated[
        Path, typer.Argument(metavar="INPUT", help="A segment a line, or a bilingual file.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="[default: standard output]")
    ] = None,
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
    encoding: Encoding = "utf-8",
    columns: Columns = None,
    n_process: Annotated[
        int | None, typer.Option(min=1, help="[default: up to 4 for a long input]")
    ] = None,
) -> None:
    """Translate by analogy with a memory, or fill a PO or XLIFF file's empty entries for review."""
    from ..analogy.translation import Memory, opening
    from ..analogy.translation.batches import translate_all
    from ..files import format_suffix, write_text
    from ..formats import fill, group_inputs

    if format_suffix(source) in (".srt", ".vtt", ".sbv"):
        raise InputError(
            "subtitles can be a memory, but not the input; give a segment a line", source
        )
    kind = group_inputs([source])[0].format
    fillable = kind in ("po", "xliff")
    if not (fillable and output and output.exists() and output.samefile(source)):
        refuse_overwriting(output, source, *memory)
    source.stat()
    if saved := opening.saved_memory(memory):
        loaded = Memory.load(saved)
        loaded.check_languages(source_lang, target_lang)
        known = (None if lang == "xx" else lang for lang in loaded.languages)
        languages = opening.choose_languages([source], *known)
    else:
        languages = opening.choose_languages([*memory, source], source_lang, target_lang)
        loaded = build(
            opening.read_entries(memory, languages, encoding=encoding, columns=columns), languages
        )
    reading = {"source_lang": languages[0], "target_lang": languages[1], "encoding": encoding}

    segments, texts = tee(_segments(source, kind, reading, columns))
    found = translate_all(loaded, (s.source for s in texts), min_confidence, n_process, saved)
    results = zip(segments, progress(found, "Translating"), strict=True)
    with ExitStack() as stack:
        file = stack.enter_context(write_text(output)) if output and not fillable else sys.stdout
        if not fillable:
            file.writelines(_line(segment, best, style) for segment, best in results)
            return
        done = list(results)
        target = output or Path(stack.enter_context(tempfile.TemporaryDirectory()), source.name)
        filled = fill(source, target, {s.key: best.text for s, best in done if best}, **reading)
        if style == Format.jsonl:
            file.writelines(_line(s, best if s.key in filled else None, style) for s, best in done)
        elif not output:
            sys.stdout.buffer.write(target.read_bytes())
        print(f"Filled {len(filled)} of {len(done)} empty entries for review.", file=sys.stderr)


def _segments(
    path: Path, kind: str, reading: dict[str, Any], columns: str | None
) -> Iterable["Segment"]:
    from ..files import format_suffix, read_lines
    from ..formats import Segment, read_documents, untranslated

    suffix = format_suffix(path)
    if kind in ("po", "xliff"):
        return untranslated(path, **reading)
    if kind in ("tmx", "jsonl") or suffix in (".tsv", ".csv"):
        documents = read_documents([path], columns=columns, **reading)
        return (segment for document in documents for segment in document.segments)
    lines = read_lines(path, reading["encoding"])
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
