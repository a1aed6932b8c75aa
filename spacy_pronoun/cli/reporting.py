"""How the commands that give scores report them."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ..util.outputs import write_text

Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
JsonOutput = Annotated[Path | None, typer.Option("--output", "-o", help="Write the JSON here too.")]
Scores = dict[str, Any]


def show(
    scores: Scores, print_tables: Callable[[Scores], None], as_json: bool, output: Path | None
) -> None:
    text = json.dumps(scores, ensure_ascii=False, indent=2)
    if output:
        with write_text(output) as file:
            print(text, file=file)
    if as_json:
        print(text)
    else:
        print_tables(scores)
