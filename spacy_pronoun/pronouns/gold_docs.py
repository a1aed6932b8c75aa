"""The gold Docs that `spacy-pronoun convert` writes, and their copies without the answers."""

from collections.abc import Iterator
from pathlib import Path
from zlib import error as ZlibError

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.corpus import walk_corpus

from ..bitext import KEY
from ..util.errors import InputError
from .slots import SLOTS_KEY


def read_docs(nlp: Language, path: Path) -> Iterator[Doc]:
    """Yield the Docs of a `.spacy` file, or of all those in a folder."""
    for file in corpus_files(path):
        try:
            docs = DocBin().from_disk(file)
        except (ValueError, ZlibError) as error:
            raise InputError("not a .spacy file, or a truncated one", file) from error
        yield from docs.get_docs(nlp.vocab)


def question(gold: Doc, *, source: bool = True) -> Doc:
    """Copy a Doc without its answers and, if asked, without its source."""
    doc = gold.copy()
    for name in set(doc.spans) - ({SLOTS_KEY, KEY} if source else {SLOTS_KEY}):
        del doc.spans[name]
    if not source and SLOTS_KEY in doc.spans:
        doc.spans[SLOTS_KEY].attrs.clear()
    return doc


def corpus_files(path: str | Path | None) -> list[Path]:
    if path is None:
        raise InputError("no corpus was named; set --paths.train and --paths.dev")
    path = Path(path)
    files = walk_corpus(path, ".spacy") if path.is_dir() else [path]
    if not files or not path.exists():
        raise InputError("no .spacy file here; `spacy-pronoun convert` writes them", path)
    return files
