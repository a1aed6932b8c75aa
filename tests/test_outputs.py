import errno
import os
import sys

import pytest

from spacy_pronoun.util import outputs
from spacy_pronoun.util.outputs import write_bytes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links and owners")


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old").write_text("old text")
    return path


def test_a_descriptor_that_appends_is_appended_to(old):
    with old.open("a") as log:
        write_bytes(f"/dev/fd/{log.fileno()}", b", and more")
    assert old.read_text() == "old text, and more"


def test_standard_output_keeps_what_it_holds(capfd):
    os.write(1, b"first ")
    write_bytes("/dev/stdout", b"second")
    assert capfd.readouterr().out == "first second"


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_bytes(old, b"new")
    assert old.read_text() == "old text"


@pytest.mark.parametrize("new", [b"new", b"a longer new text"])
def test_a_hard_link_is_kept(old, tmp_path, new):
    (link := tmp_path / "link").hardlink_to(old)
    write_bytes(link, new)
    assert link.samefile(old)
    assert old.read_bytes() == new
    assert sorted(tmp_path.iterdir()) == [link, old]


def test_a_full_disk_leaves_a_linked_file_as_it_was(old, tmp_path, monkeypatch):
    def fill_disk(new, file):
        file.write(new.read(1))
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "link").hardlink_to(old)
    monkeypatch.setattr(outputs.shutil, "copyfileobj", fill_disk)
    with pytest.raises(OSError, match="No space"):
        write_bytes(old, b"a longer new text")
    assert old.read_text() == "old text"


def test_the_owner_and_permissions_are_kept(old):
    owner = (1234, 1234) if os.getuid() == 0 else (old.stat().st_uid, old.stat().st_gid)
    os.chown(old, *owner)
    old.chmod(0o640)
    os.utime(old, (0, 0))
    write_bytes(old, b"new")
    status = old.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (*owner, 0o640)
    assert status.st_mtime > 0
