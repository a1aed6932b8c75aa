"""Walks through folders, and leaves out what is not the project's own."""

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from ..util.errors import InputError
from .settings import Settings
from .summary import Summary

_VENDORED = frozenset(
    "node_modules bower_components vendor vendored _vendor third_party third-party site-packages "
    "venv Pods Carthage build _build dist".split()
)


class Walker:
    """Lists the files that a run may look at, and tells the summary of the others."""

    def __init__(self, settings: Settings, summary: Summary) -> None:
        self._summary = summary
        self._roots = [path.resolve() for path in settings.paths]
        try:
            self._excludes = [
                (folder.resolve(), GitIgnoreSpec.from_lines(patterns))
                for folder, patterns in settings.excludes
                if patterns
            ]
        except ValueError as error:
            raise InputError(f"cannot use a pattern to exclude: {error}") from None

    def files_in(self, root: Path) -> Iterator[Path]:
        """Yield the files in and below a folder, in the order of their names."""
        for name, folders, files in os.walk(root, onerror=self._unreadable):
            folder = Path(name)
            folders[:] = [child for child in sorted(folders) if self._enters(folder / child)]
            yield from (folder / file for file in sorted(files) if not file.startswith("."))

    def would_reach(self, path: Path) -> bool:
        """Tell whether a walk through the whole project would come to a file's folder."""
        if self._roots and not any(path.resolve().is_relative_to(root) for root in self._roots):
            return False
        relative = Path(os.path.relpath(path))
        folders = [folder for folder in relative.parents if folder.name not in ("", "..")]
        return not any(_is_hidden(folder) or _is_vendored(folder) for folder in folders)

    def is_excluded(self, path: Path) -> bool:
        """Tell whether a pattern in the settings or on the command line matches a path."""
        if not self._excludes:
            return False
        whole = path.parent.resolve() / path.name
        end = "/" if path.is_dir() else ""
        return any(
            patterns.match_file(whole.relative_to(folder).as_posix() + end)
            for folder, patterns in self._excludes
            if whole.is_relative_to(folder)
        )

    def _enters(self, folder: Path) -> bool:
        if _is_hidden(folder) or folder.name == "__pycache__":
            return False
        if _is_vendored(folder):
            self._summary.pass_over(folder, "vendored or built")
        elif self.is_excluded(folder):
            self._summary.pass_over(folder, "excluded")
        elif folder.is_symlink():
            self._summary.pass_over(folder, "a link to a folder")
        else:
            return True
        return False

    def _unreadable(self, error: OSError) -> None:
        self._summary.fail(Path(error.filename), error)


def _is_hidden(folder: Path) -> bool:
    return folder.name.startswith(".")


def _is_vendored(folder: Path) -> bool:
    return folder.name in _VENDORED or os.path.isfile(folder / "pyvenv.cfg")  # noqa: PTH113
