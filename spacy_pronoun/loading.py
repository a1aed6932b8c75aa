"""Loading a pipeline by its shipped name, package name or folder."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import dict_to_dot, load_config, load_config_from_str, load_meta

from .bundled import BUNDLED
from .util.errors import InputError
from .util.tokens import for_corpora


def load(name: str | Path = "en-fr", **options: Any) -> Language:
    """Load a shipped pipeline, an installed one or a folder. Options go to `spacy.load`."""
    return for_corpora(_load(name, **options))


def _load(name: str | Path, **options: Any) -> Language:
    shipped = sorted(config.parent.name for config in BUNDLED.glob("*/config.cfg"))
    if name in shipped:
        # A shipped folder has no copy of spaCy's tokenizer rules.
        exclude = ["tokenizer", *options.pop("exclude", ())]
        if "extends" in load_meta(BUNDLED / name / "meta.json"):
            return _load_heads(BUNDLED / name, exclude, **options)
        return spacy.load(BUNDLED / name, exclude=exclude, **options)
    if Path(name, "config.cfg").is_file():
        return _load_folder(Path(name), **options)
    if isinstance(name, str) and name in spacy.util.get_installed_models():
        return spacy.load(name, **options)
    raise InputError(
        f"unknown model {str(name)!r}: name {' or '.join(shipped)}, an installed spaCy pipeline "
        "or a pipeline folder"
    )


def _load_folder(folder: Path, **options: Any) -> Language:
    try:
        return spacy.load(folder, **options)
    except InputError:
        raise
    except (EOFError, KeyError, ValueError) as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"spaCy cannot load this pipeline: {cause}", folder) from error


def _load_heads(folder: Path, exclude: list[str], config: Any = None, **options: Any) -> Language:
    """Load a shipped pipeline that holds only the heads which it adds to another's networks."""
    meta = load_meta(folder / "meta.json")
    base = BUNDLED / meta.pop("extends")
    settings = load_config(base / "config.cfg")
    heads = load_config(folder / "config.cfg")["components"]
    for name, head in heads.items():
        head["model"]["base"] = settings["components"][name]["model"]
        settings["components"][name] = head
    overrides = dict_to_dot(config or {}, for_overrides=True)
    settings = load_config_from_str(settings.to_str(), overrides=overrides)
    nlp = spacy.util.load_model_from_config(settings, meta=meta, exclude=exclude, **options)
    nlp.from_disk(base, exclude=[*exclude, *heads, "config", "meta"])
    for name in heads.keys() & nlp.component_names:
        pipe: Any = nlp.get_pipe(name)
        pipe.from_disk(folder / name, exclude=["vocab", "model"])
        pipe.model.get_ref("base").from_disk(base / name / "model")
        pipe.model.get_ref("head").from_disk(folder / name / "head")
        pipe.model.attrs["train_base"] = False
    return nlp
