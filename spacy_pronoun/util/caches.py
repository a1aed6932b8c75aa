"""Where results that are slow to make, and safe to delete, are kept between runs."""

from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """Return a folder in the user's cache, such as `~/.cache/spacy-pronoun/NAME` on Linux.

    It may not exist yet, and it may be impossible to create.
    """
    return platformdirs.user_cache_path("spacy-pronoun", appauthor=False) / name
