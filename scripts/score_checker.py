"""Measure a checker's false alarms on correct text, and its recall on switched pronouns."""

import json
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

import spacy_pronoun
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.formats import read_documents
from spacy_pronoun.util.files import read_lines
from spacy_pronoun.util.outputs import write_text


def percent(part, whole):
    return round(100 * part / max(whole, 1), 2)


def false_alarms(nlp, path, limit):
    docs = (
        spacy_pronoun.make_doc(nlp, [s.source for s in d.segments], [s.target for s in d.segments])
        for d in islice(read_documents([path]), limit)
    )
    found = [verdict for doc in nlp.pipe(docs, batch_size=16) for verdict in verdicts(doc)]
    linked = [verdict for verdict in found if verdict.source is not None]
    alarms = sum(verdict.wrong for verdict in found)
    return {
        "pronouns": len(found),
        "linked_to_it_or_they": len(linked),
        "false_alarms": percent(alarms, len(found)),
        "false_alarms_of_linked": percent(alarms, len(linked)),
    }


def tested_verdicts(nlp, items, version):
    """Yield the Doc of each item's `correct` or `switched` line, and its pronoun's verdict."""
    docs = (
        spacy_pronoun.make_doc(
            nlp, [*item["context_source"], item["source"]], [*item["context_target"], item[version]]
        )
        for item in items
    )
    for item, doc in zip(items, nlp.pipe(docs, batch_size=64), strict=True):
        start = len(doc.text) - len(item[version]) + item[f"{version}_start"]
        token = doc.char_span(start, start + 1, alignment_mode="expand").start
        yield doc, next((verdict for verdict in verdicts(doc) if verdict.token == token), None)


def contrastive(nlp, path, limit):
    items = [item for item in map(json.loads, islice(read_lines(path), limit)) if item["switched"]]
    alarms = sum(bool(v and v.wrong) for _, v in tested_verdicts(nlp, items, "correct"))
    outcomes, repaired = Counter(), 0
    for doc, verdict in tested_verdicts(nlp, items, "switched"):
        outcomes[verdict and ("caught" if verdict.wrong else verdict.skipped or "passed")] += 1
        if verdict and verdict.wrong:
            place = sum(other.wrong for other in verdicts(doc) if other.token < verdict.token)
            repaired += bool(spacy_pronoun.findings(doc)[place].edits)
    return {
        "items": len(items),
        "false_alarms": percent(alarms, len(items)),
        "caught": percent(outcomes["caught"], len(items)),
        "repaired_of_caught": percent(repaired, outcomes["caught"]),
        "outcomes": {name or "not found": count for name, count in outcomes.most_common()},
    }


def main(
    model: str,
    correct: Annotated[Path, typer.Argument(help="Human translations, in any bilingual format.")],
    switched: Annotated[Path, typer.Argument(help="The output of switch_contrastive.py.")],
    output: Annotated[Path | None, typer.Option("--output", "-o")] = None,
    limit: Annotated[int | None, typer.Option(help="Documents or items to read of each.")] = None,
    min_confidence: float | None = None,
):
    nlp = spacy_pronoun.load(model, exclude=["pronoun_slots", "pronoun_classifier"])
    if min_confidence is not None:
        nlp.get_pipe("pronoun_checker").min_confidence = min_confidence
    scores = {
        "correct": false_alarms(nlp, correct, limit),
        "switched": contrastive(nlp, switched, limit),
    }
    print(text := json.dumps(scores, indent=2))
    if output:
        with write_text(output) as file:
            print(text, file=file)


if __name__ == "__main__":
    typer.run(main)
