"""Reads the training text that comes from Debian's packages: messages, dialogue and manuals.

DEBIAN holds one folder for each package, as `dpkg -x PACKAGE.deb DEBIAN/PACKAGE` leaves it.
assets/antecedents/packages.txt names the packages. None of them is in a measuring set.
"""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import polib

PACKAGE_LIST = Path(__file__).parent.parent / "assets" / "antecedents" / "packages.txt"
PACKAGES = PACKAGE_LIST.read_text("utf-8").split()
PROSE_PARAGRAPH = re.compile(r"(?:^[A-Za-z`:*].*\n)+\n", re.MULTILINE)
GAME_LINE = re.compile(r"`([^`\n]+)`")


def text_key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def messages(package: Path, language: str) -> Iterator[tuple[str, str]]:
    """Yield each English message of a package with its finished translation."""
    patterns = [f"**/{language}/**/*.mo", f"**/*.{language}.po", f"**/{language}.po"]
    for path in sorted(path for pattern in patterns for path in package.glob(pattern)):
        read = polib.mofile if path.suffix == ".mo" else polib.pofile
        for entry in read(str(path)).translated_entries():
            if entry.msgstr and entry.msgstr != entry.msgid:
                yield single_spaced(entry.msgid), single_spaced(entry.msgstr)


def english_texts(package: Path) -> dict[str, str]:
    """Return a package's messages, manual paragraphs and game lines, by their keys."""
    texts = [source for language in ("fr", "de") for source, _ in messages(package, language)]
    for path in sorted(package.glob("**/*.rst.txt")):
        texts += PROSE_PARAGRAPH.findall(path.read_text("utf-8"))
    for path in sorted(package.glob("**/endless-sky/data/**/*.txt")):
        texts += GAME_LINE.findall(path.read_text("utf-8"))
    return {text_key(text): text for text in map(single_spaced, texts)}
