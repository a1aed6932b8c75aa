"""Train our aligner and eflomal on Europarl plus the Hansards sentences, and score both.

    pip install eflomal    # GPL: for this comparison only
    python benchmarks/align.py DATA [--pairs 100000] [--threads 1]

Each gets the same tokenised text, and is timed from there to the links of every pair.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import islice, product
from pathlib import Path

from spacy_pronoun.alignment import Aligner, train
from spacy_pronoun.formats import read_documents
from spacy_pronoun.formats.pharaoh import parse_links
from spacy_pronoun.util.files import read_lines
from spacy_pronoun.util.tokens import word_splitter

Links = set[tuple[int, int]]
Pairs = list[tuple[list[str], list[str]]]


def error_rate(found: Iterable[Links], gold: list[str]) -> float:
    """Och and Ney's alignment error rate, in percent. Gold links count from 1."""
    right = total = 0
    for links, line in zip(found, gold, strict=False):
        named = {f"{i + 1}-{j + 1}" for i, j in links}
        sure = {link for link in line.split() if "-" in link}
        right += len(named & sure) + len(named & set(line.replace("p", "-").split()))
        total += len(named) + len(sure)
    return 100 - 100 * right / total


def grow_diag_final_and(forward: Links, reverse: Links) -> Links:
    """Koehn, Och and Marcu's way to merge the two directions."""
    links, either = forward & reverse, sorted(forward | reverse)

    def free(i: int, j: int) -> int:
        return all(i != source for source, _ in links) + all(j != target for _, target in links)

    size = -1
    while size != len(links):
        size = len(links)
        for i, j in either:
            if free(i, j) and not links.isdisjoint(product((i - 1, i, i + 1), (j - 1, j, j + 1))):
                links.add((i, j))
    for link in [*sorted(forward), *sorted(reverse)]:
        if free(*link) == 2:
            links.add(link)
    return links


def as_sets(aligner: Aligner, pairs: Pairs, threads: int) -> Iterable[Links]:
    return (set(map(tuple, links.tolist())) for links in aligner.align(pairs, threads=threads))


def ours(pairs: Pairs, threads: int) -> Iterable[Links]:
    return as_sets(train(pairs, threads=threads), pairs, threads)


def shipped(pairs: Pairs, threads: int) -> Iterable[Links]:
    return as_sets(Aligner.load("en-fr"), pairs, threads)


def peer(pairs: Pairs, threads: int) -> Iterable[Links]:
    import eflomal

    os.environ["OMP_NUM_THREADS"] = str(threads)
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "forward"), Path(folder, "reverse")
        sides = ([" ".join(words) for words in side] for side in zip(*pairs, strict=True))
        eflomal.Aligner().align(*sides, *map(str, paths))
        lines = zip(pairs, *(list(read_lines(path)) for path in paths), strict=True)
    return (
        grow_diag_final_and(*(set(parse_links(x, (len(s), len(t)), paths[0], 0)) for x in both))
        for (s, t), *both in lines
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=100_000)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--no-peer", action="store_true")
    args = parser.parse_args()

    gold = list(read_lines(args.data / "alignment/hansards.en-fr.gold"))
    lines = (line.split("|||") for line in read_lines(args.data / "alignment/hansards.en-fr.txt"))
    pairs = [(source.split(), target.split()) for source, target in lines]
    english, french = word_splitter("en"), word_splitter("fr")
    documents = read_documents([args.data / "parallel/en-fr/europarl.jsonl.gz"])
    segments = (segment for document in documents for segment in document.segments)
    pairs += [(english(s.source), french(s.target)) for s in islice(segments, args.pairs)]
    words = sum(len(source) for source, _ in pairs)
    ours(pairs[:10], 1)  # compile

    systems: dict[str, Callable[[Pairs, int], Iterable[Links]]] = {
        "ours, train and align": ours,
        "shipped model, align": shipped,
    }
    if not args.no_peer:
        systems["eflomal"] = peer
    print(f"{len(pairs):,} pairs, {words:,} source words, {args.threads} thread(s)")
    for name, system in systems.items():
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        links = system(pairs, args.threads)
        wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
        print(f"{name:22} AER {error_rate(links, gold):5.2f} {wall:6.1f} s {cpu:6.1f} CPU s")


if __name__ == "__main__":
    main()
