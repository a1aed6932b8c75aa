"""The marker table as a file: a TSV of five columns, with the phrase model in comment lines."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from ..bundled import BUNDLED
from ..util.errors import InputError, check_version
from ..util.files import read_lines
from ..util.outputs import write_text
from .markers import Marker, fold
from .phrases import PhraseModel, Role
from .table import MarkerTable

VERSION = 2
LANGUAGES = ("da", "de", "el", "en", "es", "fi", "fr", "it", "nl", "pt", "sv")

_TITLE = re.compile(r"# spacy-pronoun markers, version (\d{1,9})(?:, language (\w+))?")
_END = "# end of the table"
# Version 1 has no last line. It shows a cut by counting the entries.
_PHRASES = re.compile(r"# phrase model(?:, (\d{1,9}) entries)?")
_ENTRIES = re.compile(r"# (words|endings) \[([a-z ]*)\] (.*)")
# A spreadsheet would run these as formulas, so a backslash goes before them.
_FORMULA = re.compile(r"\\*[=+@-].")


@cache
def bundled_table(lang: str) -> MarkerTable:
    """Load a table that ships with the package.

    lang: One of `LANGUAGES`.
    RETURNS: Its MarkerTable.

    >>> bundled_table("en").cutter().chunks("The keys of the house".split())
    ['The keys of', 'the house']
    """
    if lang not in LANGUAGES:
        raise InputError(
            f"no marker table ships for {lang!r}, only for {', '.join(LANGUAGES)}. Learn one from "
            f"raw text with `spacy-pronoun markers CORPUS --lang {lang} -o {lang}.tsv`, then pass "
            f"`--markers {lang}.tsv` or call the pipe's `initialize(markers='{lang}.tsv')`"
        )
    return read_table(BUNDLED / "markers" / f"{lang}.tsv")


def read_table(
    path: str | Path, encoding: str | None = None, option: str | None = None
) -> MarkerTable:
    """Read a table's file.

    path: A file from `write_table` or `spacy-pronoun markers`, or one that was typed.
    encoding: For a file that is not Unicode.
    option: The command's option for the encoding, for an error message to name.
    RETURNS: The MarkerTable.

    >>> read_table(BUNDLED / "markers" / "fi.tsv").lang
    'fi'
    """
    return parse_table(read_lines(Path(path), encoding, option), path)


def write_table(table: MarkerTable, path: str | Path) -> None:
    """Write a table as TSV, whole or not at all.

    table: The MarkerTable.
    path: The file to write.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     write_table(bundled_table("en"), Path(folder, "en.tsv"))
    ...     read_table(Path(folder, "en.tsv")) == bundled_table("en")
    True
    """
    with write_text(Path(path)) as file:
        file.write(format_table(table))


def format_table(table: MarkerTable) -> str:
    language = f", language {table.lang}" if table.lang else ""
    lines = [f"# spacy-pronoun markers, version {VERSION}{language}", "\t".join(Marker._fields)]
    for word, *figures, side in table.markers:
        cells = ("" if figure is None else f"{figure:.2f}" for figure in figures)
        lines.append("\t".join([_quote(word), *cells, side]))
    if model := table.phrases:
        lines.append("# phrase model")
        lines += [*_entry_lines("words", model.words), *_entry_lines("endings", model.endings)]
    return "\n".join([*lines, _END, ""])


def parse_table(lines: Iterable[str], path: str | Path | None = None) -> MarkerTable:
    """Read a table. Blank rows, comments and title rows above the header are skipped."""
    rows = [(n, list(map(_unquote, line.split("\t")))) for n, line in enumerate(lines, 1)]
    comments = [(n, cells[0]) for n, cells in rows if cells[0].startswith("# ")]
    lang = None
    for number, comment in comments:
        if title := _TITLE.match(comment):
            version, lang = int(title[1]), title[2]
            check_version("marker table", version, VERSION, path, number)
            if version > 1 and not any(text.startswith(_END) for _, text in comments):
                raise InputError(
                    f"this marker table is cut short: it lacks the line {_END!r}", path
                )
    rows = [(n, cells) for n, cells in rows if any(cells) and not cells[0].startswith("# ")]
    return MarkerTable(_parse_markers(rows, path), _parse_phrases(comments, path), lang)


def _parse_markers(rows: list[tuple[int, list[str]]], path: str | Path | None) -> list[Marker]:
    columns = list(Marker._fields)
    for i, (_, cells) in enumerate(rows):
        names = [re.sub(r"[\s-]+", "_", cell.lower()) for cell in cells]
        if "word" in names and "side" in names:
            columns, rows = names, rows[i + 1 :]
            break
    markers: dict[str, Marker] = {}
    for number, cells in rows:
        try:
            marker = _parse_marker(columns, cells)
            if markers.setdefault(fold(marker.word), marker).side != marker.side:
                raise InputError(f"{marker.word!r} is listed above with the other side")
        except InputError as error:
            raise InputError(str(error), path, number) from None
    if not markers:
        raise InputError("this marker table has no markers", path)
    return list(markers.values())


def _parse_marker(columns: list[str], cells: list[str]) -> Marker:
    row = dict(zip(columns, cells, strict=False))
    if "word" not in row or "side" not in row:
        raise InputError(
            f"a marker table has the tab-separated columns {', '.join(filter(None, columns))}, "
            f"but this row has {len(cells)}; it is cut short, or saved with another separator"
        )
    word, side = row["word"], row["side"].lower()
    if word.startswith("\\") and _FORMULA.match(word):
        word = word[1:]
    if len(word.split()) != 1:
        raise InputError(f"a marker is one word, not {word!r}")
    if side not in ("left", "right"):
        raise InputError(f"the side is 'left' or 'right', not {row['side']!r}")
    score, left, right = (_parse_figure(row, name) for name in Marker._fields[1:4])
    return Marker(word, score, left, right, "left" if side == "left" else "right")


def _parse_figure(row: dict[str, str], name: str) -> float | None:
    try:
        return float(row[name].replace(",", ".").replace("−", "-")) if row.get(name) else None
    except ValueError:
        raise InputError(f"the {name} is a number or empty, not {row[name]!r}") from None


def _parse_phrases(comments: list[tuple[int, str]], path: str | Path | None) -> PhraseModel | None:
    expected = None
    found: dict[str, dict[str, Role]] = {"words": {}, "endings": {}}
    for number, comment in comments:
        if heading := _PHRASES.fullmatch(comment):
            expected = int(heading[1] or 0)
        elif entries := _ENTRIES.match(comment):
            try:
                role = Role(sum({Role[name] for name in entries[2].upper().split()}))
            except KeyError:
                raise InputError(f"unknown role in [{entries[2]}]", path, number) from None
            found[entries[1]].update(dict.fromkeys(entries[3].split(), role))
    count = sum(map(len, found.values()))
    if count < (expected or 0):
        message = f"this marker table is cut short: {count} of its {expected} phrase entries remain"
        raise InputError(message, path)
    return PhraseModel(**found) if count or expected is not None else None


def _entry_lines(kind: str, entries: Mapping[str, Role]) -> Iterator[str]:
    for role in sorted(set(entries.values())):
        names = " ".join(str(flag.name).lower() for flag in role)
        text = " ".join(entry for entry, its_role in entries.items() if its_role == role)
        for line in textwrap.wrap(text, 1000, break_long_words=False, break_on_hyphens=False):
            yield f"# {kind} [{names}] {line}"


def _quote(word: str) -> str:
    if _FORMULA.match(word):
        word = "\\" + word
    return '"' + word.replace('"', '""') + '"' if '"' in word else word


def _unquote(cell: str) -> str:
    """Undo a spreadsheet's quoting. Unlike `csv`, this takes a lone typed " as the marker it is."""
    cell = cell.strip()
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
