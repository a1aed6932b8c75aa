"""The trained models and tables that ship in the package."""

from pathlib import Path

BUNDLED = Path(__file__).parent
