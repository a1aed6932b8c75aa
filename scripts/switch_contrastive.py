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

import typer
from spacy.tokens import Doc

from spacy_pronoun.lang import Agreement, Repair, get_grammar
from spacy_pronoun.util.files import read_lines
from spacy_pronoun.util.outputs import write_text
from spacy_pronoun.util.tokens import blank_pipeline

PRONOUN = re.compile(r"\b(ils?|elles?)\b", re.IGNORECASE)
FRENCH = get_grammar("fr")


def switch(doc: Doc, contrastive: str) -> dict[str, Any]:
    """Return the new fields of an item."""
    found = list(PRONOUN.finditer(doc.text))
    pairs = zip(found, PRONOUN.findall(contrastive), strict=False)
    tested = next((match for match, other in pairs if match[0].lower() != other.lower()), None)
    if tested is None:
        return {"switched": None, "refusal": "no pronoun differs"}
    subjects = [pronoun for pronoun in FRENCH.pronouns(doc) if pronoun.role == "subject"]
    pronoun = next((subject for subject in subjects if subject.start == tested.start()), None)
    if pronoun is None:
        result = Repair(refusal="the pronoun is not a subject")
    else:
        ((gender, number),) = pronoun.allowed
        wrong = Agreement("Fem" if gender == "Masc" else "Masc", number)
        alike = [other for other in subjects if other.allowed == pronoun.allowed]
        chain = [other for other in alike if other == pronoun or not other.impersonal]
        result = FRENCH.rewrite(doc, dict.fromkeys(chain, wrong), keep=())
    if result.refusal:
        return {"switched": None, "correct_start": tested.start(), "refusal": result.refusal}
    text, start = doc.text, tested.start()
    for edit in reversed(result.edits):
        text = text[: edit.start] + edit.new + text[edit.end :]
        start += (len(edit.new) - len(edit.old)) * (edit.start < tested.start())
    return {"switched": text, "correct_start": tested.start(), "switched_start": start}


def main(items: Path, output: Annotated[Path, typer.Option("--output", "-o")]) -> None:
    nlp = blank_pipeline("fr")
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
