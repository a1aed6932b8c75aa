"""The trained models and tables that ship in the package."""

from pathlib import Path

BUNDLED = Path(__file__).parent


def shipped_pipeline(source_lang: str, target_lang: str) -> str | None:
    """Name the pipeline that ships for two languages.

    source_lang, target_lang: Language codes without a region.
    RETURNS: The name, or None if no pipeline ships for them.

    >>> shipped_pipeline("en", "de"), shipped_pipeline("en", "fi")
    ('en-de', None)
    """
    name = f"{source_lang}-{target_lang}"
    return name if (BUNDLED / name / "config.cfg").is_file() else None
