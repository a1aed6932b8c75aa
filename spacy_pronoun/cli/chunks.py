"""`markers` learns a table, and `chunk` cuts text with one."""

import logging
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..formats.options import base_language
from ..util.errors import InputError
from ..util.files import read_lines
from ..util.outputs import write_results
from .app import Encoding, Output, app, progress
from .inputs import refuse_overwriting

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


SAMPLE_LINES = 100
"""`chunk` looks at this many lines to see whether the text is split into words."""


class Strategy(StrEnum):
    markers = "markers"
    phrases = "phrases"


Corpus = Annotated[
    Path, typer.Argument(help="Plain text, a sentence or paragraph a line. It may be compressed.")
]
Tokenized = Annotated[
    bool,
    typer.Option("--tokenized", help="Each line is one sentence, with spaces between its tokens."),
]


@app.command()
def markers(
    corpus: Corpus,
    output: Annotated[Path, typer.Option("--output", "-o", help="The table to write, as TSV.")],
    lang: Annotated[
        str | None, typer.Option(help="Language, for the tokeniser.  [default: en]")
    ] = None,
    tokenized: Tokenized = False,
    n_markers: Annotated[int, typer.Option("--n-markers", "-n", min=1, help="How many.")] = 50,
    formula: Annotated[int, typer.Option(min=1, max=2, help="The paper's ranking formula.")] = 2,
    phrases: Annotated[bool, typer.Option(help="Also learn for `--strategy phrases`.")] = True,
    encoding: Encoding = None,
) -> None:
    """Learn a marker table from raw text in any language."""
    from ..chunks import learn_table, write_table

    refuse_overwriting(output, corpus)
    lang = _language_code(lang) if lang else None
    sentences = _sentences(corpus, encoding, None if tokenized else _blank(lang or "en"))
    table = learn_table(sentences, n_markers, formula=formula, phrases=phrases, lang=lang)
    write_table(table, output)


@app.command()
def chunk(
    corpus: Corpus,
    table_path: Annotated[
        Path | None,
        typer.Option("--markers", help="A marker table.  [default: the one that ships for --lang]"),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="Language.  [default: the table's, or en]")
    ] = None,
    tokenized: Tokenized = False,
    strategy: Annotated[
        Strategy, typer.Option(help="The paper's long chunks, or phrase-sized ones.")
    ] = Strategy.markers,
    output: Output = None,
    encoding: Encoding = None,
    markers_encoding: Annotated[str | None, typer.Option(help="The same, for the table.")] = None,
) -> None:
    """Cut text into chunks. Each line gives a line, with tabs between its chunks."""
    from ..chunks import bundled_table, read_table

    refuse_overwriting(output, corpus, table_path)
    lang = _language_code(lang) if lang else None
    if table_path:
        table = read_table(table_path, markers_encoding, "--markers-encoding")
    else:
        table = bundled_table(lang or "en")
    if tokenized:
        cutter = table.cutter(strategy.value)
        lines = _segmented(_lines(corpus, encoding), str.split, corpus)
        rows = (cutter.chunks(line.split()) for line in lines)
    else:
        from ..pipeline.marker_chunker import MarkerChunker
        from ..util.tokens import token_texts, tokenize

        nlp = _blank(lang or table.lang or "en")
        chunker = MarkerChunker(nlp.lang or "xx", strategy=strategy.value)
        chunker.table = table
        lines = _segmented(
            _lines(corpus, encoding),
            lambda line: token_texts(tokenize(nlp.tokenizer, line)),
            corpus,
        )
        rows = (_chunk_texts(chunker(tokenize(nlp.tokenizer, line)), line) for line in lines)
    with write_results(output) as file:
        file.writelines("\t".join(row) + "\n" for row in rows)


def _chunk_texts(doc: "Doc", line: str) -> list[str]:
    spans = doc.spans["marker_chunks"]
    return [line[span.start_char : span.end_char].replace("\t", " ") for span in spans]


def _lines(corpus: Path, encoding: str | None) -> Iterator[str]:
    empty = True
    for line in progress(read_lines(corpus, encoding), "Reading lines"):
        empty = empty and not line.strip()
        yield line
    if empty:
        raise InputError("the corpus is empty: it has no words", corpus)


def _segmented(
    lines: Iterator[str], split: Callable[[str], list[str]], corpus: Path
) -> Iterator[str]:
    """Pass the lines on, unless the first of them show that `split` does not find their words."""
    from ..chunks.spelling import is_unsegmented
    from ..chunks.table import UNSEGMENTED

    sample = list(islice(lines, SAMPLE_LINES))
    if is_unsegmented((word, 1) for line in sample for word in split(line)):
        raise InputError(UNSEGMENTED, corpus)
    return chain(sample, lines)


def _sentences(corpus: Path, encoding: str | None, nlp: "Language | None") -> Iterator[list[str]]:
    if nlp is None:
        return map(str.split, _lines(corpus, encoding))
    from ..pipeline.layout import sentence_words
    from ..util.tokens import tokenize

    docs = (tokenize(nlp.tokenizer, line) for line in _lines(corpus, encoding))
    return (words for doc in docs for words in sentence_words(doc))


def _language_code(lang: str) -> str:
    code = base_language(lang)
    if not (code.isalpha() and len(code) in (2, 3)):
        raise InputError(f"--lang takes a code such as fi or pt-BR, not {lang!r}")
    return code


def _blank(lang: str) -> "Language":
    # spaCy is imported only when there is text to tokenise.
    import spacy

    from ..util.tokens import blank_pipeline

    if lang != "zh":
        return blank_pipeline(lang)
    # By default, spaCy cuts Chinese into single characters.
    logging.getLogger("jieba").disabled = True  # It reports each step of loading its dictionary.
    try:
        return spacy.blank(lang, config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
    except ImportError:
        raise InputError(
            "Chinese needs a word segmenter: pip install jieba, or put spaces between the words "
            "and pass --tokenized"
        ) from None
