"""Between the lines of a task file and Docs with slots and gold classes."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..bitext import Bitext, make_doc
from ..formats.task import NO_WORD, SLOT_MARK, TaskLine
from ..util.errors import InputError
from ..util.tokens import token_texts, word_indices
from .pairs import LanguagePair
from .slots import NOWHERE, PRONOUNS_KEY, Slot, find_slots, labelled_spans, set_slots


def extract_lines(doc: Doc, pair: LanguagePair) -> list[TaskLine]:
    """Turn an aligned translation into task lines, with its own pronouns as the gold classes."""
    bitext = Bitext(doc)
    tokens = word_indices(doc)
    words = [text for text in token_texts(doc) if not text.isspace()]
    source_starts = bitext.source_starts.tolist()
    target_starts = np.searchsorted(tokens, bitext.target_starts).tolist()
    slots: list[list[Slot]] = [[] for _ in range(len(bitext))]
    for token, source in find_slots(doc, pair):
        i = int(np.searchsorted(bitext.source_starts, source, side="right")) - 1
        word = NOWHERE if token == NOWHERE else int(tokens.searchsorted(token)) - target_starts[i]
        slots[i].append(Slot(word, source - source_starts[i]))
    return [
        _remove_pronouns(bitext.source_words[slice(*s)], words[slice(*t)], links, found, pair)
        for s, t, links, found in zip(
            pairwise(source_starts),
            pairwise(target_starts),
            bitext.segment_links(),
            slots,
            strict=True,
        )
    ]


def check_classes(lines: Sequence[TaskLine], pair: LanguagePair, path: Path) -> None:
    """Refuse lines that lack their classes or have another pair's."""
    for line in lines:
        if not line.classes and line.placeholders:
            message = f"no classes for {len(line.placeholders)} placeholders; is the file blind?"
            raise InputError(message, path, line.number)
        for label in line.classes:
            if label not in pair.labels:
                message = f"{label!r} is none of {', '.join(pair.labels)}; see --pair"
                raise InputError(message, path, line.number)


def lines_to_doc(
    nlp: Language, lines: Sequence[TaskLine], pair: LanguagePair, *, restore: bool = False
) -> Doc:
    """Build the Doc of one task document, with gold classes if every slot has one.

    restore: Put the removed words back, so that the text can also teach the checker. Features
        mask every slot either way.
    """
    doc = make_doc(
        nlp,
        [line.source for line in lines],
        [_target_words(line, restore) for line in lines],
        links=[line.links for line in lines],
        source_lang=pair.source_lang,
    )
    bitext = Bitext(doc)
    starts = zip(bitext.source_starts.tolist(), bitext.target_starts.tolist(), strict=True)
    slots = [
        Slot(target_start + token, NOWHERE if source is None else source_start + source)
        for line, (source_start, target_start) in zip(lines, starts, strict=False)
        for source, token in line.placeholders
    ]
    set_slots(doc, slots)
    classes = [label for line in lines for label in line.classes]
    if len(classes) == len(slots):
        doc.spans[PRONOUNS_KEY] = labelled_spans(doc, slots, classes)
    return doc


def _target_words(line: TaskLine, restore: bool) -> list[str]:
    words = list(line.target)
    if restore and line.removed and len(line.removed) == len(placeholders := line.placeholders):
        for (_, i), word in zip(placeholders, line.removed, strict=True):
            if word != NO_WORD:
                words[i] = word
    if "|" in "".join(words) and line.is_lemmatized:
        return [word.rpartition("|")[0] or word for word in words]
    return words


def _remove_pronouns(
    source: list[str],
    target: list[str],
    links: list[tuple[int, int]],
    slots: list[Slot],
    pair: LanguagePair,
) -> TaskLine:
    if "REPLACE" in "".join(target):  # The text's own would be read as a placeholder.
        target = [word.lower() if SLOT_MARK.fullmatch(word) else word for word in target]
    if not slots:
        return TaskLine([], [], source, target, links)
    removed = {}
    for word, pronoun in slots:
        if word != NOWHERE:
            removed[pronoun], target[word] = target[word], f"REPLACE_{pronoun}"
            links = sorted({*links, (pronoun, word)})
    for word, pronoun in slots:
        if word == NOWHERE:
            place = _gap(links, pronoun)
            target.insert(place, f"REPLACE_{pronoun}")
            links = sorted([(s, t + (t >= place)) for s, t in links] + [(pronoun, place)])
            removed[pronoun] = NO_WORD
    words = [removed[int(match[1])] for match in map(SLOT_MARK.fullmatch, target) if match]
    return TaskLine([pair.classify(word) for word in words], words, source, target, links)


def _gap(links: list[tuple[int, int]], pronoun: int) -> int:
    """Where an unlinked pronoun goes: beside the translation of its nearest linked neighbour."""
    sources = {source for source, _ in links if source != pronoun}
    if not sources:
        return 0
    # Of two neighbours that are equally near, the following one wins.
    nearest = min(sources, key=lambda source: (abs(source - pronoun), source < pronoun))
    targets = [target for source, target in links if source == nearest]
    return min(targets) if nearest > pronoun else max(targets) + 1
