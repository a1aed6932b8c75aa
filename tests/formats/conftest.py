import re

import pytest

from spacy_pronoun.formats import Edit, read_documents, write_edits


@pytest.fixture
def save(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture(scope="session")
def read():
    """Return each document as a list of (number, source, target)."""

    def documents(*paths, **options):
        return [
            [(segment.number, segment.source, segment.target) for segment in document.segments]
            for document in read_documents(paths, **options)
        ]

    return documents


@pytest.fixture
def rewrite(tmp_path):
    """Replace words throughout the plain text of the target, and return the file's new bytes."""

    def run(paths, changes, **options):
        words = re.compile(rf"\b(?:{'|'.join(map(re.escape, changes))})\b")
        edits = {
            s.key: [Edit(*match.span(), match[0], changes[match[0]]) for match in matches]
            for document in read_documents(paths, **options)
            for s in document.segments
            if changes and (matches := list(words.finditer(s.target)))
        }
        output = tmp_path / f"fixed-{paths[-1].name}"
        write_edits(paths, output, edits, **options)
        return output.read_bytes()

    return run
