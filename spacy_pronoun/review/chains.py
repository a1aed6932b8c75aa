"""Groups the findings that one repair mends together."""

from collections.abc import Hashable, Iterable, Sequence


def find_chains(repairs: Sequence[Iterable[Hashable]]) -> list[list[int]]:
    """Group findings that share an edit, directly or through others.

    repairs: The edits of each finding.
    Returns the places in `repairs` of each chain's findings. A finding may be a chain by itself.

    >>> find_chains([["a", "b"], [], ["b", "c"], ["d"], ["c"]])
    [[0, 2, 4], [1], [3]]
    """
    chain_of = [[i] for i in range(len(repairs))]
    first_with: dict[Hashable, int] = {}
    for i, edits in enumerate(repairs):
        for edit in edits:
            earlier = chain_of[first_with.setdefault(edit, i)]
            own = chain_of[i]
            if earlier is not own:
                earlier += own
                for member in own:
                    chain_of[member] = earlier
    return sorted(sorted(chain) for i, chain in enumerate(chain_of) if chain[0] == i)
