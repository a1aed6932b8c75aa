"""The rows of `run.py`'s table."""

from typing import NamedTuple

import samples as s


class Row(NamedTuple):
    """`how` names a function in plain_cases.py or spacy_cases.py or, for a command, its arguments.

    needs: A case whose output this one reads: on the same sample if that is bilingual, or else
        on the talks.
    """

    interface: str
    sample: s.Sample
    how: str
    needs: str | None = None

    @property
    def is_command(self) -> bool:
        return self.interface.startswith("command")


def _pipes(sample: s.Sample, case: str, needs: str | None = None) -> list[Row]:
    return [Row("nlp(doc)", sample, case, needs), Row("nlp.pipe", sample, f"{case}:piped", needs)]


def _command(sample: s.Sample, arguments: str, needs: str | None = None) -> Row:
    return Row("command", sample, arguments, needs)


def _search(name: str, case: str, sample: s.Sample = s.CHUNKS) -> tuple[str, list[Row]]:
    command = _command(sample, f"analogy {name} {{input}} --threads 1")
    return "plain.sort_pairs", [Row("function", sample, case), command]


_STOCK, _TOKENS = "spacy.stock_taggers", "spacy.tokenize"
_DOCS, _TASK, _MEMORY = "spacy.convert", "spacy.convert_to_task", "plain.build_memory"
_CATALOGUES = "plain.write_catalogues"
_COMPARE = "compare {stem}.source.txt {stem}.reference.txt {stem}.target.txt"
_TRANSLATE = "translate {folder}/tenfold-talks.memory {input} --n-process 1"
_TEACH = "train-tagger {input} --side source --teacher {english} -o {folder}/out"
_TRAIN = (
    "spacy train {root}/configs/efficiency.cfg --paths.train {stem}.spacy "
    "--paths.dev {folder}/one-talks.spacy --training.max_epochs 10"
)

# Each feature's baseline, and its rows.
FEATURES: dict[str, tuple[str, list[Row]]] = {
    "convert": (_STOCK, [
        Row("function", s.TALKS, _DOCS),
        Row("function", s.UNITS, _DOCS),
        _command(s.TALKS, "convert {input} -o {folder}/out.spacy"),
        _command(s.REPEATED, "convert {input} -o {folder}/out.spacy"),
        Row("command, to a folder", s.REPEATED, "convert {input} -o {stem}-shards"),
    ]),
    "align": (_TOKENS, [
        Row("function", s.TALKS, "plain.align"),
        *_pipes(s.TALKS, "spacy.align"),
        _command(s.TALKS, "align {input} --threads 1"),
    ]),
    "train-aligner": (_TOKENS, [
        Row("function", s.NEWS, "plain.train_aligner"),
        _command(s.NEWS, "train-aligner {input} --target-lang de --threads 1 -o {folder}/out"),
    ]),
    "tag": (_STOCK, [Row("function", s.TALKS, "spacy.tag_words"), *_pipes(s.TALKS, "spacy.tag")]),
    "train-tagger": (_STOCK, [
        Row("function", s.FEW_TALKS, "spacy.train_tagger"),
        _command(s.FEW_TALKS, _TEACH),
    ]),
    "train": (_STOCK, [
        Row("nlp.update", s.TALKS, "spacy.train", _DOCS),
        _command(s.TALKS, _TRAIN, _DOCS),
    ]),
    "predict": (_STOCK, [
        Row("function", s.TALKS, "spacy.predict_task", _TASK),
        *_pipes(s.TALKS, "spacy.predict"),
        Row("nlp(doc)", s.LONG_TALK, "spacy.predict"),
        Row("nlp.pipe", s.UNITS, "spacy.predict:piped"),
        _command(s.TALKS, "predict en-fr {stem}.csv", _TASK),
    ]),
    "check": (_STOCK, [
        *_pipes(s.TALKS, "spacy.check"),
        Row("nlp(doc)", s.LONG_TALK, "spacy.check"),
        _command(s.TALKS, "check {input}"),
        _command(s.LONG_TALK, "check {input}"),
        _command(s.REPEATED, "check {input}"),
    ]),
    "check-de": (_TOKENS, [
        Row("nlp.pipe", s.GERMAN_TALKS, "spacy.check_german:piped"),
        _command(s.GERMAN_TALKS, "check {input} --target-lang de"),
    ]),
    "check-po": (_TOKENS, [
        Row("command, one file", s.MANUAL, "check {stem}.po", _CATALOGUES),
        Row("command, a folder", s.MANUAL, "check {stem}", _CATALOGUES),
    ]),
    "check-trf": (_STOCK, [
        *_pipes(s.SAME_TALKS, "spacy.check_with_encoder"),
        _command(s.SAME_TALKS, "check {input} --model en-fr-trf"),
    ]),
    "predict-trf": (_STOCK, [
        *_pipes(s.SAME_TALKS, "spacy.predict_with_encoder"),
        _command(s.SAME_TALKS, "predict en-fr-trf {stem}.csv", _TASK),
    ]),
    "fix": (_STOCK, [
        Row("repair", s.DIALOGUES, "spacy.repair_all"),
        _command(s.DIALOGUES, "fix {input} -o {folder}/out.jsonl"),
    ]),
    "compare": (_TOKENS, [_command(s.SYSTEMS, _COMPARE, "plain.write_test_set")]),
    "markers": (_TOKENS, [
        Row("function", s.DUTCH_CORPUS, "plain.learn_markers"),
        _command(s.DUTCH_CORPUS, "markers {input} --lang nl -o {folder}/out.tsv"),
    ]),
    "chunk": (_TOKENS, [
        Row("function", s.DUTCH, "plain.chunk"),
        *_pipes(s.DUTCH, "spacy.chunk"),
        _command(s.DUTCH, "chunk {input} --lang nl"),
    ]),
    "holds": ("plain.by_definition", [Row("function", s.EQUATIONS, "plain.holds")]),
    "solve": ("plain.by_definition", [
        Row("function", s.EQUATIONS, "plain.solve"),
        Row("solve_batch", s.EQUATIONS, "plain.solve_batch"),
        _command(s.EQUATIONS, "analogy solve --file {input}"),
    ]),
    "count": _search("count", "plain.count"),
    "list": _search("list", "plain.list_analogies"),
    "clusters": _search("clusters", "plain.clusters"),
    "grids": _search("grids", "plain.grids", s.WORDS),
    "fill": _search("fill", "plain.fill", s.WORDS),
    "build-memory": (_TOKENS, [
        Row("function", s.TALKS, _MEMORY),
        _command(s.TALKS, "build-memory {input} -o {folder}/out"),
    ]),
    "translate": ("plain.fuzzy_match", [
        Row("function", s.REPLIES, "plain.translate", _MEMORY),
        *_pipes(s.REPLIES, "spacy.translate", _MEMORY),
        _command(s.REPLIES, _TRANSLATE, _MEMORY),
    ]),
}  # fmt: skip
