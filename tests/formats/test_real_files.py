import re

import polib
import pytest

NAMES = [
    "bolt-validators.xliff20.xlf",
    "course.en.srt course.fr.srt",
    "focus-ios.xliff",
    "maths.en.srt maths.fr.srt",
    "omegat-inline-tags.tmx",
    "omegat-manual.tmx",
    "python-classes.po",
    "python-design.po",
    "python-errors.po",
    "symfony-validators.xlf",
]


@pytest.mark.parametrize("names", NAMES)
def test_round_trip(data, read, rewrite, names):
    paths = [data / "localisation" / name for name in names.split()]
    original = paths[-1].read_bytes()
    assert rewrite(paths, {}) == original
    targets = [target for document in read(*paths) for _, _, target in document]
    fixed = rewrite(paths, {"de": "de☃"})
    assert fixed.decode().count("☃") == len(re.findall(r"\bde\b", " ".join(targets))) > 0
    assert fixed.replace("☃".encode(), b"") == original
    if names.endswith(".po"):
        assert targets == [
            e.msgstr for e in polib.pofile(str(paths[0])) if e.msgstr and not e.obsolete
        ]
