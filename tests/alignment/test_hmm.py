from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.alignment.counts import FAR, REACH
from spacy_pronoun.alignment.hmm import NULL, infer, padded


def enumerate_paths(emit, jumps):
    """Posteriors and jump counts, summed over every alignment. Word 0 is nothing."""
    steps, length = emit.shape
    posteriors, short = np.zeros((steps, length + 1)), np.zeros(FAR)

    def near(jump):
        return float(jumps[REACH + jump]) if abs(jump) <= REACH else 0.0

    far = float(jumps[FAR]) / length
    for path in product(range(length + 1), repeat=steps):
        weight, position, moves = 1.0, 0, []
        for j, i in enumerate(path):
            if i:
                weight *= (near(i - position) + far) * float(emit[j, i - 1])
                moves.append(i - position)
                position = i
            else:
                weight *= float(NULL)
        weight *= near(length + 1 - position) + far
        posteriors[range(steps), path] += weight
        for jump in filter(near, moves):
            short[REACH + jump] += weight * near(jump) / (near(jump) + far)
    total = posteriors[0].sum()
    return posteriors[:, 1:] / total, short / total


@given(st.sampled_from([(1, 1), (1, 16), (2, 17), (3, 9), (4, 3), (6, 1)]), st.integers(0, 999))
def test_forward_backward_equals_the_sum_over_paths(shape, seed):
    random = np.random.default_rng(seed)
    steps, length = shape
    emit = np.zeros((steps, padded(length)), np.float32)
    emit[:, 1 : length + 1] = np.exp(random.normal(0, 3, shape))
    jumps = random.dirichlet(np.ones(FAR + 1)).astype(np.float32)
    posteriors, short = enumerate_paths(emit[:, 1 : length + 1], jumps)
    counts = np.zeros(FAR + 1, np.float32)
    infer(emit, length, jumps, counts)
    assert np.allclose(emit[:, 1 : length + 1], posteriors, atol=1e-4)
    assert np.allclose(counts[:FAR], short, atol=1e-4)
    assert np.isclose(counts.sum(), posteriors.sum(), atol=1e-4)
