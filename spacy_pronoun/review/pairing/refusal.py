"""The error for two sides that seem not to translate each other."""

from pathlib import Path

from ...util.errors import InputError


def refusal(cause: str, path: Path, line: int | None = None) -> InputError:
    """The judgement is statistical, so the message says how to overrule it."""
    return InputError(f"{cause} (--trust-pairing checks it all the same)", path, line)
