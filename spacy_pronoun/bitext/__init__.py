"""A bilingual Doc: one target-language document that carries its source.

The source side is kept as flat values in `doc.spans["bitext"].attrs`, which survive a default
DocBin, copying and multiprocessing. Only this package reads or writes them.
"""

from .making import make_doc
from .stand_ins import with_stand_ins
from .view import KEY, Bitext

__all__ = ["KEY", "Bitext", "make_doc", "with_stand_ins"]
