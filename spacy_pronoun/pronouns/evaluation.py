"""Scoring pipelines and prediction files against gold classes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..formats.task import SLOT_MARK, TaskLine, read_task
from ..util.errors import InputError
from ..util.words import normalize
from .gold_docs import question, read_docs
from .pairs import LanguagePair, get_pair
from .scores import Confusion, calibration_error
from .slots import PRONOUNS_KEY
from .task_docs import check_classes, lines_to_doc

_DOCS_AT_ONCE = 16


def answers(predicted: Doc, gold: Doc, spans_key: str = PRONOUNS_KEY) -> list[tuple[str, str]]:
    """Pair each gold class with the predicted one."""
    if PRONOUNS_KEY not in gold.spans:
        raise InputError("the data has no gold pronouns; was it converted from a blind file?")
    expected, found = gold.spans[PRONOUNS_KEY], predicted.spans.get(spans_key, ())
    if [span.start for span in expected] != [span.start for span in found]:
        raise InputError(
            "the pipeline was not given the gold data's source and slots, as happens under "
            "`spacy evaluate`; use `spacy-pronoun evaluate`"
        )
    return [(a.label_, b.label_) for a, b in zip(expected, found, strict=True)]


def guess_pair(gold: list[list[TaskLine]]) -> LanguagePair:
    """Tell which task a gold file belongs to, by its classes and its source pronouns."""
    lines = list(chain.from_iterable(gold))
    labels = {label for line in lines for label in line.classes}
    pronouns = {
        normalize(line.source[source])
        for line in lines
        for source, _ in line.placeholders
        if source is not None
    }

    def fit(pair: LanguagePair) -> tuple[int, int]:
        return len(pronouns & pair.source_pronouns.keys()), len(labels & set(pair.classes))

    french = "en-fr-2016" if lines[0].is_lemmatized else "en-fr"
    return max(map(get_pair, (french, "en-de", "fr-en", "de-en")), key=fit)


def score_file(
    gold: list[list[TaskLine]], path: Path, pair: LanguagePair, encoding: str | None
) -> Confusion:
    """Score a file of predictions against the documents of a gold file."""
    predicted = list(chain.from_iterable(read_task(path, encoding=encoding)))
    check_classes(predicted, pair, path)
    if len(predicted) != (expected := sum(map(len, gold))):
        raise InputError(f"{len(predicted)} lines, but the gold file has {expected}", path)
    lines = iter(predicted)

    def pairs(document: list[TaskLine]) -> Iterator[tuple[str, str]]:
        for right in document:
            yield from _pair_classes(right, next(lines), path)

    return Confusion.tally(pair.labels, map(pairs, gold))


def _pair_classes(gold: TaskLine, line: TaskLine, path: Path) -> Iterable[tuple[str, str]]:
    """Pair the gold and predicted classes of a line by the source pronoun that each translates."""
    if len(line.classes) != len(gold.classes):
        message = f"{len(line.classes)} classes, but the gold line has {len(gold.classes)}"
        raise InputError(message, path, line.number)
    expected, found = ([source for source, _ in each.placeholders] for each in (gold, line))
    if None in expected or None in found:
        # Published outputs write a bare REPLACE, which names no source pronoun.
        if len(found) == 1 or _other_words(line) == _other_words(gold):
            return zip(gold.classes, line.classes, strict=True)
        expected, found = _linked_sources(gold, found), _linked_sources(line, expected)
        if None in expected or None in found:
            raise InputError(
                "the translation differs from the gold line's, and neither REPLACE_n nor the links "
                "say which source pronoun each class is for",
                path,
                line.number,
            )
    if Counter(found) != Counter(expected):
        ours, theirs = (", ".join(map(str, sources)) for sources in (found, expected))
        message = f"classes for the source words at {ours}, but the gold line's are at {theirs}"
        raise InputError(message, path, line.number)
    # A source pronoun may have been translated twice, so its classes wait in a queue.
    queues = defaultdict(list)
    for source, label in zip(found, line.classes, strict=True):
        queues[source].append(label)
    return zip(gold.classes, [queues[source].pop(0) for source in expected], strict=True)


def _other_words(line: TaskLine) -> list[str]:
    """Return the target's words, with an empty string for each placeholder."""
    return ["" if SLOT_MARK.fullmatch(word) else normalize(word) for word in line.target]


def _linked_sources(line: TaskLine, candidates: list[int | None]) -> list[int | None]:
    """Return each placeholder's source: the one that it names, or its one linked candidate."""
    sources = []
    for source, place in line.placeholders:
        linked = {word for word, target in line.links if target == place and word in candidates}
        sources.append(linked.pop() if source is None and len(linked) == 1 else source)
    return sources


def classifier_of(nlp: Language) -> Any:
    """Return the pipeline's classifier, and switch off what follows it."""
    names = [name for name in nlp.pipe_names if nlp.pipe_factories[name] == "pronoun_classifier"]
    if not names:
        raise InputError(f"the pipeline has no pronoun_classifier, only {nlp.pipe_names}")
    nlp.select_pipes(enable=nlp.pipe_names[: nlp.pipe_names.index(names[0]) + 1])
    return nlp.get_pipe(names[0])


def predict_lines(nlp: Language, documents: Iterable[list[TaskLine]]) -> Iterator[TaskLine]:
    """Yield the lines with predicted classes."""
    pipe = classifier_of(nlp)
    questions = ((question(lines_to_doc(nlp, lines, pipe.pair)), lines) for lines in documents)
    for doc, lines in nlp.pipe(questions, as_tuples=True, batch_size=_DOCS_AT_ONCE):
        labels = iter([span.label_ for span in doc.spans[pipe.spans_key]])
        for line in lines:
            yield replace(line, classes=[next(labels) for _ in line.placeholders])


def gold_docs(
    nlp: Language, path: Path, doc_ids: Path | None, encoding: str | None
) -> Iterator[Doc]:
    """Read a task file, a `.spacy` file or a folder of those."""
    if path.is_dir() or path.suffix == ".spacy":
        yield from read_docs(nlp, path)
        return
    pair = classifier_of(nlp).pair
    for lines in read_task(path, doc_ids, encoding):
        check_classes(lines, pair, path)
        yield lines_to_doc(nlp, lines, pair)


def evaluate(nlp: Language, gold: Iterable[Doc], *, source: bool = True) -> tuple[Confusion, float]:
    """Return the pipeline's confusion counts and its calibration error."""
    pipe = classifier_of(nlp)
    questions = ((question(doc, source=source), doc) for doc in gold)
    documents, confidences = [], []
    for doc, reference in nlp.pipe(questions, as_tuples=True, batch_size=_DOCS_AT_ONCE):
        documents.append(answers(doc, reference, pipe.spans_key))
        confidences += [max(row.values()) for row in doc.spans[pipe.spans_key].attrs["scores"]]
    if unknown := {label for pairs in documents for label, _ in pairs} - set(pipe.labels):
        raise InputError(f"the data has the class {min(unknown)!r}, which the pipeline has not")
    correct = [right == found for right, found in chain.from_iterable(documents)]
    return Confusion.tally(pipe.labels, documents), calibration_error(confidences, correct)
