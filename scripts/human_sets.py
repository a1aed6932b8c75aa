"""Build the human-translated sets on which the checker is measured.

    python human_sets.py DEBIAN OUT

DEBIAN holds one folder for each Debian package named below, as
`dpkg -x PACKAGE.deb DEBIAN/PACKAGE` leaves it. Each package becomes one PO file
for each language. This needs gettext's `msgunfmt` and `msgcat`.
"""

import subprocess
import tempfile
from pathlib import Path

import typer

# No project is in two sets. Each half has game dialogue, long prose and an interface.
PACKAGES = {
    "choose": [
        "widelands-data",
        "flare-game",
        "freeciv-data",
        "freedroidrpg-data",
        "git",
        "inkscape",
        "gramps",
        "lyx-common",
        "gnucash-common",
        "aptitude-common",
        "blender-data",
    ],
    "report": [
        "cataclysm-dda-data",
        "pingus-data",
        "digikam-data",
        "evolution-common",
        "gimp-data",
        "k3b-i18n",
        "kicad",
        "kmymoney-common",
        "krita-l10n",
        "kstars-data",
        "vlc-l10n",
    ],
}
LANGUAGES = ["fr", "de"]


def join_catalogues(package: Path, language: str, output: Path) -> None:
    """Write all of a package's catalogues for one language as a single PO file."""
    parts = sorted([*package.glob(f"**/*.{language}.po"), *package.glob(f"**/{language}.po")])
    with tempfile.TemporaryDirectory() as temporary:
        for number, compiled in enumerate(sorted(package.glob(f"**/{language}/**/*.mo"))):
            part = Path(temporary) / f"{number}.po"
            subprocess.run(["msgunfmt", "--force-po", compiled, "-o", part], check=True)
            parts.append(part)
        output.parent.mkdir(parents=True, exist_ok=True)
        command = ["msgcat", "--use-first", "--to-code=UTF-8", *parts, "-o", output]
        subprocess.run(command, check=True)


def main(debian: Path, output: Path) -> None:
    for set_name, packages in PACKAGES.items():
        for package in packages:
            project = package.removesuffix("-data").removesuffix("-common").removesuffix("-l10n")
            for language in LANGUAGES:
                path = output / "human" / f"en-{language}" / set_name / f"{project}.po"
                join_catalogues(debian / package, language, path)


if __name__ == "__main__":
    typer.run(main)
