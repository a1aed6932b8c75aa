"""Translation by analogy, from a translation memory. Importing this imports numba."""

from .building import build_memory
from .memory import Memory
from .results import Example, Translation
from .translator import Translator

__all__ = ["Example", "Memory", "Translation", "Translator", "build_memory"]
