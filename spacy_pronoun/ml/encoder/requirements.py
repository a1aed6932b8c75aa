"""Tells early, and without importing them, whether the large encoders' libraries are there."""

from importlib.util import find_spec

from ...util.errors import InputError


def require_transformers() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            "this model needs torch and transformers. In a checkout of spacy-pronoun, run\n"
            '    pip install ".[transformers]"'
        )
