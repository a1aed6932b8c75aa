"""What a reader may need to be told."""

import re
from dataclasses import dataclass
from pathlib import Path

DEFAULT_SOURCE = "en"
DEFAULT_TARGET = "fr"


@dataclass(slots=True, frozen=True)
class Options:
    """The keyword arguments of `read_documents`. `Input.options` fills in the languages."""

    source_lang: str = DEFAULT_SOURCE
    target_lang: str = DEFAULT_TARGET
    encoding: str | None = None
    """For files that are not in Unicode, and do not declare their own encoding."""
    source_encoding: str | None = None
    """For one file of a pair, where the two differ."""
    target_encoding: str | None = None
    doc_ids: Path | None = None
    """A file with a document's name for each line of parallel text or a table."""
    columns: str | None = None
    """A table's source and target columns from 1, such as "2,3"."""
    double_spaced: bool = False
    """Whether it takes two blank lines to end a document."""
    single_spaced: bool = False
    """Whether one blank line is known to end a document, even after every line."""
    refuse_unclear_spacing: bool = False
    """Whether text that looks double-spaced is an error rather than a warning."""
    in_order: bool = False
    """Whether each unit of a memory or catalogue is context for the next."""

    @property
    def source_text(self) -> tuple[str | None, str]:
        """The encoding of a pair's source file, and the option that names it."""
        return self.source_encoding or self.encoding, "--source-encoding (or --encoding, for both)"

    @property
    def target_text(self) -> tuple[str | None, str]:
        """The encoding of a pair's target file, and the option that names it."""
        return self.target_encoding or self.encoding, "--target-encoding (or --encoding, for both)"

    def document_name(self, path: Path, number: int, plural_form: int = 0) -> str:
        """Name the document that a unit of a memory or catalogue belongs to."""
        if self.in_order:
            return path.name
        return f"{path.name}#{number}" + (f"[{plural_form}]" if plural_form else "")


def base_language(code: str) -> str:
    """Return "fr" for fr, FR-ca, fr_FR.UTF-8 and the like."""
    return re.split(r"[-_@.]", code.strip().lower())[0]


def same_language(first: str, second: str) -> bool:
    return base_language(first) == base_language(second)


def language_conflict(source: str, target: str, options: Options) -> str | None:
    """Say what is wrong, if a file declares other languages than the ones that are asked for."""
    source = source or options.source_lang
    target = target or options.target_lang
    if same_language(source, options.source_lang) and same_language(target, options.target_lang):
        return None
    return (
        f"translates {source} into {target}, not {options.source_lang} into "
        f"{options.target_lang} (see --source-lang and --target-lang)"
    )
