"""Translation by analogy beside the best fuzzy match, and the chunk figures of Takeya and Lepage.

    python benchmarks/translate.py DATA [tatoeba german localisation europarl]

Times are CPU time on one core.
"""

import argparse
import resource
import tempfile
import time
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import spacy
from rapidfuzz import fuzz, process
from sacrebleu import CHRF
from timing import timed

from spacy_pronoun.analogy.translation import Memory, Translator, build_memory
from spacy_pronoun.analogy.translation.evaluation import (
    Entry,
    Trial,
    chunk_references,
    hold_out,
    is_right,
    run_trials,
    summarize,
)
from spacy_pronoun.analogy.translation.memory_files import read_entries
from spacy_pronoun.analogy.translation.tokens import plain

LOCALISATION = {
    "Python docs (PO)": "python-*.po",
    "OmegaT manual (TMX)": "omegat-manual.tmx",
    "Firefox Focus (XLIFF)": "focus-ios.xliff",
    "Symfony (XLIFF)": "symfony-validators.xlf",
    "Bolt (XLIFF 2)": "bolt-validators.xliff20.xlf",
}


def read(*paths: Path, target_lang: str = "fr") -> list[Entry]:
    return read_entries(paths, ("en", target_lang))


def report(name: str, trials: Sequence[Trial]) -> None:
    references = list(zip_longest(*(map(plain, trial.references) for trial in trials)))
    chrf = CHRF(references=references)
    line = f"{name:36} {len(trials):5}"
    for system, texts in ("ours", [t.text for t in trials]), ("fuzzy", [t.fuzzy for t in trials]):
        right = sum(is_right(text, t.references) for text, t in zip(texts, trials, strict=True))
        score = chrf.corpus_score([plain(text) for text in texts], None).score
        line += f"   {system}: exact {right / len(trials):6.1%} chrF {score:4.1f}"
    print(line, flush=True)


def report_all(name: str, translator: Translator, tests: dict[str, list[str]]) -> list[Trial]:
    trials = run_trials(translator, tests.items())
    known = set(map(plain, translator.memory.targets))
    novel = [trial for trial in trials if known.isdisjoint(map(plain, trial.references))]
    for label, group in (name, trials), ("  no reference in the memory", novel):
        report(label, group)
        report(
            "    most confident tenth",
            sorted(group, key=lambda t: -t.confidence)[: len(group) // 10],
        )
    return trials


def tatoeba(data: Path) -> None:
    entries = read(data / "tatoeba/en-fr.memory.tsv.gz")
    memory, building = timed(lambda: build_memory(entries, languages=("en", "fr"), threads=1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    tests: dict[str, list[str]] = {}
    for source, target in read(data / "tatoeba/en-fr.dev.tsv.gz"):
        tests.setdefault(source, []).append(target)
    with tempfile.TemporaryDirectory() as folder:
        memory.save(path := Path(folder, "memory"))
        loading = timed(lambda: Translator(Memory.load(path)).translate("Is it 5 cats?"))[1]
        size = path.stat().st_size / 1e6
    print(
        f"build {building:.1f} s, {peak:.2f} GB; {size:.0f} MB; load and first call {loading:.2f} s"
    )
    nlp = spacy.blank("en")
    nlp.add_pipe("marker_chunker")
    pipe = nlp.add_pipe("analogy_translator")
    pipe.memory = memory
    trials = report_all("Tatoeba en-fr", pipe.translator, tests)
    for name, row in summarize(trials).items():
        print(f"  {name:18} {row}")
    fresh = Translator(memory)  # it has yet to look up any phrase of these sentences
    fresh.translate("Is it 5 cats?")
    function = timed(lambda: [fresh.translate(text, 1, 0) for text in tests])[1]
    piped = timed(lambda: [len(doc) for doc in nlp.pipe(tests)])[1]
    fuzzy = timed(
        lambda: [process.extractOne(t, memory.sources, scorer=fuzz.ratio) for t in tests]
    )[1]
    print(
        f"ms a sentence: function {1e3 * function / len(tests):.1f}, "
        f"best fuzzy match {1e3 * fuzzy / len(tests):.1f}, "
        f"pipe with chunks {1e3 * piped / len(tests):.1f}"
    )


def german(data: Path) -> None:
    kept, held = hold_out(read(data / "tatoeba/en-de.tsv.gz", target_lang="de"), 1000)
    report_all("Tatoeba en-de", Translator(build_memory(kept, languages=("en", "de"))), held)


def localisation(data: Path) -> None:
    """Five-fold cross-validation within each project's own entries."""
    for name, pattern in LOCALISATION.items():
        entries = read(*sorted((data / "localisation").glob(pattern)))
        tests: dict[str, list[str]] = {}
        for source, target, *_ in entries:
            tests.setdefault(source, []).append(target)
        trials = []
        for fold in range(5):
            held = dict(list(tests.items())[fold::5])
            memory = build_memory(
                (entry for entry in entries if entry[0] not in held), languages=("en", "fr")
            )
            trials += run_trials(Translator(memory), held.items())
        report(name, trials)


def europarl(data: Path) -> None:
    entries = read(data / "parallel/en-fr/europarl.jsonl.gz")
    held = entries[350_000:360_000:40]
    translator = Translator(build_memory(entries[:350_000], calibrate=False))
    chunks = chunk_references(translator, held)
    placed = sum(bool(reference) for _, reference in chunks)
    print(f"{len(chunks)} Europarl chunks, of which {placed} have a reference")
    for name, n in ("quick", 10), ("deep", 10_000):
        exact = solved = some = some_of_all = first = 0
        start = time.process_time()
        for chunk, reference in chunks:
            found = translator.translate_chunk(chunk, n, 0)
            methods = {translation.method for translation in found}
            exact += "exact" in methods
            solved += "analogy" in methods and "exact" not in methods
            right = [
                t for t in found if reference and is_right(t.text.lower(), [reference.lower()])
            ]
            some += any(translation.method != "chunks" for translation in right)
            some_of_all += bool(right)
            first += bool(right) and right[0] is found[0]
        print(
            f"{name}: exact {exact / len(chunks):.1%}, else analogy {solved / len(chunks):.1%}; "
            f"a right candidate from those {some / placed:.1%}, from any method "
            f"{some_of_all / placed:.1%}; first right {first / placed:.1%}; "
            f"{1e3 * (time.process_time() - start) / len(chunks):.1f} ms a chunk"
        )
    translator = Translator(translator.memory)
    translator.translate("Is it 5 cats?")
    seconds = timed(lambda: [translator.translate(source, 1, 0) for source, _ in held])[1]
    print(f"{1e3 * seconds / len(held):.1f} ms a sentence")
    report("Europarl sentences", run_trials(translator, [(s, [t]) for s, t in held]))


def main() -> None:
    parts = {part.__name__: part for part in (tatoeba, german, localisation, europarl)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["tatoeba"], help=", ".join(parts))
    args = parser.parse_args()
    Translator(build_memory([("a b", "c d"), ("a e", "c f")])).translate("b e")  # compile
    for name in args.parts:
        parts[name](args.data)


if __name__ == "__main__":
    main()
