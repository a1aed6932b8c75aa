import ast
import subprocess
import sys
from importlib.metadata import version

import spacy_pronoun

ORDER = [
    {"__main__"},
    {"cli"},
    {"review", "conversion"},
    {"loading"},
    {"pipeline"},
    {"checker"},
    {"ml"},
    {"pronouns"},
    {"lang"},
    {"analogy"},
    {"chunks"},
    {"alignment"},
    {"tagging"},
    {"bitext"},
    {"formats"},
    {"util"},
    {"bundled"},
]
DEPTH = {name: depth for depth, names in enumerate(ORDER) for name in names}
DEPTH |= {name: DEPTH[home.split(".")[0]] for name, home in spacy_pronoun._HOMES.items()}
WITHOUT_SPACY = {"analogy", "chunks", "alignment", "tagging", "formats"}


def imports(root):
    """Yield each file, its room, and the full name of everything that it imports."""
    for path in (root / "spacy_pronoun").rglob("*.py"):
        parts = path.relative_to(root).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                base = [*parts[: -node.level or 0], *filter(None, [node.module])]
                yield from ((path, parts[1], ".".join([*base, a.name])) for a in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path, parts[1], alias.name) for alias in node.names)


def test_imports_point_down(root):
    upward = [
        (path.name, name)
        for path, room, name in imports(root)
        if room != "__init__" and name.startswith("spacy_pronoun.")
        if (other := name.split(".")[1]) != room and DEPTH[other] <= DEPTH[room]
    ]
    assert upward == []


def test_the_plain_rooms_do_not_use_spacy(root):
    users = {room for _, room, name in imports(root) if name.split(".")[0] in ("spacy", "thinc")}
    assert not users & WITHOUT_SPACY


def test_the_checker_and_the_networks_know_no_target_language(root):
    languages = ("spacy_pronoun.lang.fr", "spacy_pronoun.lang.de")
    users = {room for _, room, name in imports(root) if name.startswith(languages)}
    assert not users & {"checker", "ml", "pronouns", "review"}


def test_the_command_starts_without_heavy_libraries():
    program = "import sys, spacy_pronoun.cli.main; print(*sorted(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"spacy", "numba", "numpy", "torch"} & set(loaded)


def test_help_and_version(cli):
    assert "...\n" not in cli("--help").out.partition("Commands:")[2]
    assert cli("--version").out == f"spacy-pronoun {version('spacy-pronoun')}\n"
