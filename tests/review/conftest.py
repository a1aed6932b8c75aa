import json

import pytest


@pytest.fixture
def pair(tmp_path):
    """Save a source and a target, and return their paths."""

    def save(source, target, suffix="txt"):
        paths = tmp_path / f"en.{suffix}", tmp_path / f"fr.{suffix}"
        for path, text in zip(paths, (source, target), strict=True):
            path.write_bytes(text.encode())
        return paths

    return save


@pytest.fixture
def key(pair):
    """Two lines, the second with a wrong pronoun."""
    return pair("I found the key.\nIt is broken.\n", "J'ai trouvé la clé.\nIl est cassé.\n")


@pytest.fixture
def found(cli):
    """Run `check`, and return its findings."""

    def run(*args):
        result = cli("check", *args, "--format", "jsonl")
        findings = [json.loads(line) for line in result.out.splitlines()]
        assert result.code == bool(findings), result.err
        return findings

    return run


@pytest.fixture
def fixed(cli, tmp_path):
    """Run `fix`, and return the bytes that it writes."""

    def run(*args):
        output = tmp_path / "fixed"
        result = cli("fix", *args, "-o", output)
        assert result.code == 0, result.err
        return output.read_bytes()

    return run
