"""Make a contrastive set in which agreement does not give the wrong pronoun away.

    python scripts/switch_contrastive.py contrastive/en-fr.dev.jsonl.gz -o corpus/switched.jsonl

Each item gains `switched`: its `correct` line with the tested pronoun in the other gender, and
with the words that agree with it to match. So are the line's other subject pronouns of the same
form, as in a translation that is wrong throughout. `switched_start` and `correct_start` are the
tested pronoun's offsets. Where repair refuses, `switched` is null and `refusal` says why.
"""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.tokens import Doc

from spacy_pronoun.lang.fr.repair import repair
from spacy_pronoun.util.files import read_lines
from spacy_pronoun.util.outputs import write_text

PRONOUN = re.compile(r"\b(ils?|elles?)\b", re.IGNORECASE)
NOT_IN_THE_CHAIN = ("the pronoun is impersonal", "the pronoun is not a subject")


def switch(doc: Doc, contrastive: str) -> dict[str, Any]:
    """Return the new fields of an item."""
    found = list(PRONOUN.finditer(doc.text))
    pairs = zip(found, PRONOUN.findall(contrastive), strict=False)
    tested = next((match for match, other in pairs if match[0].lower() != other.lower()), None)
    if tested is None:
        return {"switched": None, "refusal": "no pronoun differs"}
    chain = [_token(doc, tested)]
    for match in found:
        same = match is not tested and match[0].lower() == tested[0].lower()
        if same and repair(doc, _token(doc, match)).refusal not in NOT_IN_THE_CHAIN:
            chain.append(_token(doc, match))
    result = repair(doc, chain)
    if result.refusal:
        return {"switched": None, "correct_start": tested.start(), "refusal": result.refusal}
    text, start = doc.text, tested.start()
    for edit in reversed(result.edits):
        text = text[: edit.start] + edit.new + text[edit.end :]
        start += (len(edit.new) - len(edit.old)) * (edit.start < tested.start())
    return {"switched": text, "correct_start": tested.start(), "switched_start": start}


def _token(doc: Doc, match: re.Match[str]) -> int:
    return next(token.i for token in doc if token.idx + len(token) >= match.end())


def main(items: Path, output: Annotated[Path, typer.Option("--output", "-o")]) -> None:
    nlp = spacy.blank("fr")
    nlp.add_pipe("target_tagger")
    counts: Counter[bool] = Counter()
    with write_text(output) as file:
        for item in map(json.loads, read_lines(items)):
            item |= switch(nlp(item["correct"]), item["contrastive"])
            counts[item["switched"] is not None] += 1
            file.write(json.dumps(item, ensure_ascii=False) + "\n")
    print(f"{counts[True]:,} switched, {counts[False]:,} refused")


if __name__ == "__main__":
    typer.run(main)
