"""Measure the check of the form of address. docs/results/address.md has the results.

python scripts/score_address.py lines DATA/address
python scripts/score_address.py catalogues fr FOLDER > findings.tsv
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import typer

from spacy_pronoun.checker.address import AddressTally, address_findings
from spacy_pronoun.formats import read_documents
from spacy_pronoun.lang import get_grammar
from spacy_pronoun.util.files import read_lines

app = typer.Typer(add_completion=False)

MARK = re.compile(r"\[/?F\]")
FORMS = "formal", "informal"


@app.command()
def lines(folder: Path, half: str = "report") -> None:
    """Count the findings in CoCoA-MT's lines. Odd lines are the half "choose", even ones "report".

    A line counts as having a form if the data marks a word in it. The others address nobody.
    """
    first = ("choose", "report").index(half)
    for lang in ("fr", "de"):
        rows = [json.loads(line) for line in read_lines(folder / f"en-{lang}.jsonl.gz")][first::2]
        for form in FORMS:
            pairs = [(row["source"], MARK.sub("", row[form])) for row in rows]
            marked = {i for i, row in enumerate(rows) if MARK.search(row[form])}
            for rule in (*FORMS, "auto"):
                found = {slip.pronoun.segment for slip in address_findings(pairs, lang, rule)}
                print(
                    f"{lang}, {form} lines under {rule}: {len(found & marked)} of {len(marked)} "
                    f"marked, {len(found)} of {len(rows)} in all"
                )


@app.command()
def catalogues(lang: str, folder: Path) -> None:
    """List what "auto" finds in each PO file of a folder, for someone to read and label."""
    grammar = get_grammar(lang)
    totals: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.po")):
        tally = AddressTally()
        segments = (one for document in read_documents([path]) for one in document.segments)
        for place, segment in enumerate(segments):
            tally.add(place, segment, grammar)
        for finding, segment in tally.slips():
            cells = path.stem, tally.form, finding.confidence, finding.found, finding.pronoun.start
            print(*cells, repr(segment.source), repr(segment.target), sep="\t")
        totals.update(files=1, segments=tally.counts["segments"], findings=len(tally.slips()))
        totals[f"files that are {tally.form or 'undecided'}"] += 1
    print(dict(totals), file=sys.stderr)


if __name__ == "__main__":
    app()
