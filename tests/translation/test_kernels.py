from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pronoun.alignment.hashing import build_table
from spacy_pronoun.analogy import holds
from spacy_pronoun.analogy.translation import agreement, build_memory, corpus, ngrams, predictor
from spacy_pronoun.analogy.translation.bank import Effort
from spacy_pronoun.analogy.translation.candidates import end_to_end
from spacy_pronoun.analogy.translation.lookup import Lookup
from spacy_pronoun.analogy.translation.neighbours import Neighbours
from spacy_pronoun.analogy.translation.phrase_table import PhraseTable
from spacy_pronoun.analogy.translation.query import Query

sentences = st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=6), min_size=1, max_size=8)


def running(rows):
    return np.array([0, *(word for row in rows for word in [*row, 0])], np.int32)


@given(sentences, st.lists(st.integers(1, 4), max_size=4))
def test_ngram_probabilities_sum_to_one(rows, before):
    words = running(rows)
    model = ngrams.Ngrams(*build_table(*ngrams.count_ngrams(words)))
    texts = [(0, *before), *((0, *before, word) for word in set(words.tolist()))]
    start, *longer = ngrams.fluency(model, *end_to_end(texts), False)[:, 0]
    assert np.exp(longer - start).sum() == pytest.approx(1, abs=1e-3)


@given(sentences)
def test_suffixes_are_sorted(rows):
    words = running(rows)
    suffixes = [words[i : i + corpus.LONGEST].tolist() for i in corpus.sort_suffixes(words)]
    assert suffixes == sorted(suffixes)


def test_phrases_and_their_orientations(translator):
    query = Query(translator.lookup, "the folder")
    phrases, counts = translator.lookup.concordance.find_phrases(query.words)
    (row,) = np.flatnonzero((phrases[:, 0] == 0) & (phrases[:, 1] == 2))[:1]
    assert translator.lookup.target.text(*phrases[row, 2:4]) == "le dossier"
    assert counts[row, corpus.SOURCE] == 4
    assert counts[row, corpus.BEFORE + corpus.MONOTONE] == counts[row, corpus.PAIR]


@pytest.mark.parametrize("text", ["close the folder .", "print the file ."])
def test_the_index_finds_every_triple(translator, text):
    bank, stems = translator.memory.sentences, translator.lookup.stems_of(text.split())
    found = bank.triples(text, stems, bank.near(stems, 99), Effort(99, 99, 999, 1, 1))
    expected = {
        (a, *sorted([b, c])) for a, b, c in permutations(bank.sources, 3) if holds(a, b, c, text)
    }
    named = [[bank.sources[term] for term in terms] for terms in found]
    assert {(a, *sorted([b, c])) for a, b, c in named} == expected != set()


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["the", "file", "is", "zzz", ".", "5", "open"]), min_size=1, max_size=90
    )
)
def test_the_decoder_translates_each_word_once(translator, words):
    query = Query(translator.lookup, " ".join(words))
    neighbours = Neighbours(query, translator.memory.sentences, 5)
    pieces = PhraseTable(query, neighbours, [(0, len(words))], {})
    paths = pieces.decode(0, len(words), True, 5)
    assert paths
    for _, path in paths:
        covered = [i for piece in path for i in range(*pieces.spans[piece, :2])]
        assert sorted(covered) == list(range(len(words)))


@given(sentences, sentences)
def test_shared_ngrams_are_counted_by_the_weight_of_the_texts_that_have_them(rows, others):
    def grams(row, n):
        return [row[i : i + n] for i in range(len(row) - n + 1)]

    weights = np.arange(1, len(others) + 1, dtype=np.float32)
    expected = [
        [
            sum(w for g in grams(row, n) for w, o in enumerate(others, 1) if g in grams(o, n))
            for n in (1, 2, 3)
        ]
        for row in rows
    ]
    found = agreement.shared_ngrams(*end_to_end(rows), *end_to_end(others), weights)
    assert found.tolist() == expected


def test_words_that_agree_at_a_distance_attract_each_other():
    model = agreement.count_affinities(running([[1, 5, 5, 5, 5, 2], [3, 5, 5, 5, 5, 4]] * 20))
    texts = end_to_end([(1, 5, 5, 5, 5, 2), (1, 5, 5, 5, 5, 4)])
    agreeing, clashing = agreement.affinity(model, *texts).sum(axis=1)
    assert agreeing > clashing


def test_a_first_letter_that_never_follows_a_word():
    spellings = ["", "le", "l'", "chat", "arbre", "avion"]
    words = running([[1, 3], [2, 4]] * 20)
    model = agreement.count_junctions(words, words, spellings)
    drafts, spans = end_to_end([(2, 5), (1, 5)])
    elided, whole = agreement.worst_junction(model, drafts, drafts, spans)
    assert elided == 0 > whole


def test_a_context_has_the_words_before_and_the_source_around_the_link():
    source, words = np.array([1, 2, 3], np.int32), np.array([7, 8, 9], np.int32)
    links, windows = np.array([-1, 2, 0], np.int32), np.array([[0, 3, 0, 3]], np.int32)
    assert predictor.contexts(words, links, source, windows, 10).tolist() == [
        [0, 0, 0, 0, 11, 12, 13, 10, 10, 11, 7],
        [7, 0, 0, 0, 11, 12, 13, 10, 10, 11, 8],
        [8, 7, 0, 0, 10, 10, 11, 12, 13, 10, 9],
        [9, 8, 7, 0, 12, 13, 10, 10, 10, 12, 0],
    ]


@given(sentences)
def test_drafts_are_foreseen_together_as_they_are_alone(memory, rows):
    def foresee(rows):
        words, spans = end_to_end(rows)
        return predictor.foresee(memory.predictor, words, spans, words - 2, np.int32([1, 2, 3]))

    assert foresee(rows) == pytest.approx(np.concatenate([foresee([row]) for row in rows]), 1e-4)


def test_the_predictor_learns_which_translation_the_source_calls_for():
    entries = [("river bank", "rive"), ("money bank", "banque")] * 2000
    lookup = Lookup(build_memory(entries, calibrate=False))
    for source, right, wrong in ("river bank", "rive", "banque"), ("money bank", "banque", "rive"):
        query = Query(lookup, source)
        words, spans = end_to_end([query.number([right]), query.number([wrong])])
        model, links = lookup.memory.predictor, np.int32([0, 0])
        likely, unlikely = predictor.foresee(model, words, spans, links, query.words)[:, 0]
        assert likely > unlikely + 1
