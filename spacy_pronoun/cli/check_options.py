"""The options that `check` and `fix` share, and how they combine with a project's settings."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ..review.settings import Settings


class Origin(StrEnum):
    auto = "auto"
    human = "human"
    machine = "machine"


class Address(StrEnum):
    auto = "auto"
    formal = "formal"
    informal = "informal"
    off = "off"


Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Folders, translated files, or one source file and then its translation. "
        "Default: the paths in the settings, or the working folder.",
        show_default=False,
    ),
]
ModelNames = Annotated[
    list[str] | None,
    typer.Option(
        help="A shipped name, an installed package or a folder; one for each language. "
        "Default: the shipped model of each file's language."
    ),
]
MinConfidence = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Leave out findings below this. Default: the model's own."),
]
OriginOption = Annotated[
    Origin | None,
    typer.Option(help="Who translated, and so how likely errors are. Default: auto, by each file."),
]
AddressOption = Annotated[
    Address | None,
    typer.Option(help="The form of address to keep. Default: auto, each file's usual one."),
]
Glossary = Annotated[
    Path | None, typer.Option(help="The project's own genders: a word and its gender in each row.")
]
Baseline = Annotated[
    Path | None, typer.Option(help="Dismissed findings, as `check --format jsonl` writes them.")
]
Excludes = Annotated[
    list[str] | None,
    typer.Option(metavar="PATTERN", help="Pass over these files and folders, as in .gitignore."),
]
Config = Annotated[
    Path | None,
    typer.Option(help="The settings. Default: the nearest spacy-pronoun.toml or pyproject.toml."),
]
Changed = Annotated[
    bool,
    typer.Option(
        "--changed", help="The files come from a hook: take them as if found in a folder."
    ),
]
TrustPairing = Annotated[
    bool, typer.Option("--trust-pairing", help="Do not test that the sides translate each other.")
]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Say what became of every file.")]


def read_settings(
    paths: list[Path] | None,
    config: Path | None,
    models: list[str] | None,
    min_confidence: float | None,
    origin: Origin | None,
    address: Address | None,
    glossary: Path | None,
    baseline: Path | None,
    excludes: list[str] | None,
    gpu_id: int,
) -> "Settings":
    """Read the project's settings. Each option takes the place of one, but excludes are added."""
    from ..review.glossary import EVERY_LANGUAGE, read_glossary
    from ..review.settings import find_settings

    settings = find_settings(paths or [], config)
    given: dict[str, Any] = {"gpu_id": gpu_id}
    if models:
        given.update(models=tuple(models), insist_on_models=True)
    if min_confidence is not None:
        given.update(min_confidence=min_confidence)
    if origin:
        given.update(origin=origin.value)
    if address:
        given.update(addresses={EVERY_LANGUAGE: address.value})
    if glossary:
        given.update(glossary=read_glossary(glossary), glossary_file=glossary)
    if baseline:
        given.update(baseline=baseline)
    if excludes:
        folders = dict.fromkeys([Path(), *(path for path in paths or [] if path.is_dir())])
        given.update(excludes=(*settings.excludes, *((f, tuple(excludes)) for f in folders)))
    return replace(settings, **given)
