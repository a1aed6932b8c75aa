"""Give French pronouns another gender or number, with every word that depends on them.

`subjects` and `complements` find those words, `rivals` finds the pronouns that would be left
behind, `new_forms` inflects, `edits` spells, and `rewriting` does all of it or refuses.
"""

from .rewriting import rewrite

__all__ = ["rewrite"]
