"""What a second core gains, by the wall clock and with start-up. Run it on a quiet machine."""

import shutil
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from samples import REPLIES, TALKS, pairs, write_items
from timing import COMMAND, measure

_PIPE = (
    "import sys, pathlib; sys.path.append(sys.argv[1]); from spacy_cases import pipe_digest; "
    "print(pipe_digest(pathlib.Path(sys.argv[2]), int(sys.argv[3])))"
)


def compare_cores(data: Path, folder: Path, scale: int) -> Iterator[list[str]]:
    """Yield the rows of a table."""
    size = 100_000 * scale
    europarl = list(islice(pairs("parallel/en-fr/europarl", data), size))
    large = write_items(europarl, folder / "large.jsonl")
    small = write_items(europarl[: size // 10], folder / "small.jsonl")
    replies = write_items(list(islice(REPLIES.read(data), 5000 * scale)), folder / "replies.txt")
    talks = write_items(list(islice(TALKS.read(data), 10_000)), folder / "talks.jsonl")
    memory, output = folder / "memory", folder / "shards"
    measure(*COMMAND, "build-memory", talks, "-o", memory)
    single = folder / "all.spacy"
    runs = {
        f"`convert` to one file, {size:,} segments": ["convert", large, "-o", single],
        f"`convert` to a folder, {size:,} segments": ["convert", large, "-o", output],
        f"`check`, {size:,} segments": ["check", large],
        f"`translate`, {5000 * scale:,} lines": ["translate", memory, replies],
    }
    commands = {name: [*COMMAND, *arguments, "--n-process"] for name, arguments in runs.items()}
    pipe = [sys.executable, "-c", _PIPE, Path(__file__).parent, small]
    commands[f"`nlp.pipe`, {size // 10:,} segments"] = pipe

    yield ["Run", "One process", "Two", "Speed-up", "CPU time", "Peak MB", "Same output"]
    for name, command in commands.items():
        usages, outputs = [], set()
        for processes in 1, 2:
            usages.append(measure(*command, processes))
            written = sorted(folder.glob("**/*.spacy"))
            outputs.add((usages[-1].output, *map(Path.read_bytes, written)))
            single.unlink(missing_ok=True)
            shutil.rmtree(output, ignore_errors=True)
        one, two = usages
        figures = f"{one.wall:.1f} s", f"{two.wall:.1f} s", f"{one.wall / two.wall:.2f}"
        costs = f"{one.cpu:.1f} → {two.cpu:.1f} s", f"{one.megabytes:.0f}"
        yield [name, *figures, *costs, "yes" if len(outputs) == 1 else "NO"]
