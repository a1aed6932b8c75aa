"""What a user waits for at each commit: `check` as a multiple of what spaCy needs at the least."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from samples import MANUAL, SENTENCE, write_catalogue
from timing import COMMAND, measure, torch_hidden

_IMPORT = "`import spacy`", "import spacy"
_TOKENISE = (
    "spaCy tokenising the file's lines",
    "import spacy, sys; nlp = spacy.blank('fr')\n"
    "for doc in nlp.pipe(open(sys.argv[1], encoding='utf-8')): pass",
)


def check_ratios(data: Path, folder: Path) -> Iterator[list[str]]:
    """Yield the rows of a table. Both times of a row are CPU time from start to exit."""
    entries = list(MANUAL.read(data))
    one = write_catalogue([SENTENCE], folder / "entry.po")
    manual = write_catalogue(entries, folder / "manual.po")

    yield ["`check` of", "CPU time", "Baseline", "Its CPU time", "Ratio"]
    with torch_hidden():
        yield ["One entry with a wrong pronoun", *_compare(one, "en-fr", _IMPORT, runs=3)]
        yield [f"Python's manual, {len(entries):,} entries", *_compare(manual, "en-fr", _TOKENISE)]
    if find_spec("transformers"):
        yield ["The same, with `en-fr-trf`", *_compare(manual, "en-fr-trf", _TOKENISE)]


def _compare(file: Path, model: str, baseline: tuple[str, str], runs: int = 1) -> list[str]:
    name, code = baseline
    check = *COMMAND, "check", file, "--model", model, "--n-process", 1
    ours = min(measure(*check).cpu for _ in range(runs))
    with torch_hidden():
        theirs = min(measure(sys.executable, "-c", code, file).cpu for _ in range(runs))
    return [f"{ours:.2f} s", name, f"{theirs:.2f} s", f"{ours / theirs:.1f}"]
