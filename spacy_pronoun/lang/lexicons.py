"""The file format of the lexicons that ship in `bundled/lexicons`.

A lexicon gives each word a short description, whose meaning is up to its language. Many words
share one, so the file groups them, which makes it small and quick to read. It is gzipped UTF-8:

    spacy-pronoun lexicon 1
    # The credit for its source.
    DESCRIPTION<tab>word<tab>word...
"""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from ..bundled import BUNDLED
from ..util.errors import InputError, check_version
from ..util.outputs import write_bytes

LEXICONS = BUNDLED / "lexicons"
MAGIC = "spacy-pronoun lexicon "
VERSION = 1


def write_lexicon(path: Path, descriptions: Mapping[str, str], credit: str) -> None:
    """Write a lexicon. The same words always give the same bytes.

    path: The file to write.
    descriptions: The description of each word. Neither may hold a tab or a line break.
    credit: One line that names the source of the words and its licence.

    >>> path = getfixture("tmp_path") / "nouns.tsv.gz"
    >>> write_lexicon(path, {"key": "thing", "cook": "person"}, "Our own words.")
    >>> read_lexicon(path)
    {'cook': 'person', 'key': 'thing'}
    """
    groups = defaultdict(list)
    for word in sorted(descriptions):
        groups[descriptions[word]].append(word)
    lines = [f"{MAGIC}{VERSION}", f"# {credit}"]
    lines += ["\t".join([description, *groups[description]]) for description in sorted(groups)]
    write_bytes(path, gzip.compress("\n".join(lines).encode(), mtime=0))


def read_lexicon(path: Path) -> dict[str, str]:
    """Read a file that `write_lexicon` wrote.

    path: The file.
    RETURNS: The description of each word. Any other file raises an InputError.

    >>> "datei" in read_lexicon(LEXICONS / "de.tsv.gz")
    True
    """
    try:
        header, _credit, *lines = gzip.decompress(path.read_bytes()).decode().split("\n")
        version = int(header.removeprefix(MAGIC))
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise InputError("this is not a lexicon file, or it is damaged", path) from error
    check_version("lexicon", version, VERSION, path)
    descriptions: dict[str, str] = {}
    for line in lines:
        description, *words = line.split("\t")
        descriptions.update(dict.fromkeys(words, description))
    return descriptions
