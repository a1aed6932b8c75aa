"""Loading a pipeline by its shipped name, package name or folder."""

import warnings
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import dict_to_dot, load_config, load_config_from_str, load_meta
from thinc.api import Config

from .bundled import BUNDLED
from .lang.quick_start import quick_language
from .util.errors import InputError
from .util.tokens import for_corpora


def load(name: str | Path = "en-fr", **options: Any) -> Language:
    """Load a pipeline.

    name: A shipped pipeline such as "en-fr", an installed one, or a pipeline's folder.
    options: Those of `spacy.load`, such as `exclude` and `config`.
    RETURNS: The pipeline. An unknown name or a damaged folder raises an InputError.

    >>> load("en-fr").pipe_names[:3]
    ['source_tagger', 'target_tagger', 'word_aligner']
    """
    return for_corpora(_load(name, **options))


def load_quickly(name: str, exclude: list[str]) -> Language:
    """Load a pipeline for one command's own use, with the tokens of `load` but a faster start.

    A shipped pipeline then lacks its language's stop words and the like, and cannot be pickled.
    """
    folder = BUNDLED / name
    if name not in _shipped():
        return load(name, exclude=exclude)
    meta = load_meta(folder / "meta.json")
    config = load_config(folder / "config.cfg")
    if "extends" in meta:
        if any((folder / pipe).is_dir() for pipe in config["components"] if pipe not in exclude):
            return load(name, exclude=exclude)
        folder, config = BUNDLED / meta["extends"], _extended_config(folder)
    nlp = quick_language(config["nlp"]["lang"]).from_config(config, exclude=exclude, meta=meta)
    return for_corpora(nlp.from_disk(folder, exclude=["tokenizer", *exclude]))


def add_pipes(nlp: Language, name: str | Path = "en-fr", **options: Any) -> list[str]:
    """Add a pipeline's components to the end of your own. They use your tags, if it sets any.

    nlp: Your pipeline, in the target language.
    name, options: The pipeline to take the components from, as for `load`.
    RETURNS: The names of the components that were added.

    >>> nlp = spacy.blank("fr")
    >>> add_pipes(nlp, "en-fr", exclude=["pronoun_slots", "pronoun_classifier"])
    ['source_tagger', 'target_tagger', 'word_aligner', 'pronoun_checker']
    """
    source = load(name, **options)
    if nlp.lang not in (source.lang, "xx"):
        raise InputError(f"{str(name)!r} is for text in {source.lang!r}, not in {nlp.lang!r}")
    if taken := [pipe for pipe in source.pipe_names if pipe in nlp.component_names]:
        raise InputError(f"the pipeline has {', '.join(taken)} already; pass exclude={taken}")
    with warnings.catch_warnings():
        # spaCy warns that the two pipelines' word vectors differ, but our components use none.
        warnings.filterwarnings("ignore", r"\[W113\]")
        for pipe in source.pipe_names:
            nlp.add_pipe(pipe, source=source)
    return source.pipe_names


def _shipped() -> list[str]:
    return sorted(config.parent.name for config in BUNDLED.glob("*/config.cfg"))


def _load(name: str | Path, **options: Any) -> Language:
    shipped = _shipped()
    if name in shipped:
        # A shipped folder has no copy of spaCy's tokenizer rules.
        exclude = ["tokenizer", *options.pop("exclude", ())]
        if "extends" in load_meta(BUNDLED / name / "meta.json"):
            return _load_extension(BUNDLED / name, exclude, **options)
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


def _load_extension(
    folder: Path, exclude: list[str], config: Any = None, **options: Any
) -> Language:
    """Load a shipped pipeline that holds only what it adds to another: settings, and heads."""
    meta = load_meta(folder / "meta.json")
    base = BUNDLED / meta.pop("extends")
    overrides = dict_to_dot(config or {}, for_overrides=True)
    settings = load_config_from_str(_extended_config(folder).to_str(), overrides=overrides)
    nlp = spacy.util.load_model_from_config(settings, meta=meta, exclude=exclude, **options)
    heads = {file.parent.name for file in folder.glob("*/head")}
    nlp.from_disk(base, exclude=[*exclude, *heads, "config", "meta"])
    for name in heads.intersection(nlp.component_names):
        pipe: Any = nlp.get_pipe(name)
        pipe.from_disk(folder / name, exclude=["vocab", "model"])
        pipe.model.get_ref("base").from_disk(base / name / "model")
        pipe.model.get_ref("head").from_disk(folder / name / "head")
        pipe.model.attrs["train_base"] = False
    return nlp


def _extended_config(folder: Path) -> Config:
    """Return the config of the pipeline that a folder extends, with the folder's changes."""
    settings = load_config(BUNDLED / load_meta(folder / "meta.json")["extends"] / "config.cfg")
    for name, changes in load_config(folder / "config.cfg")["components"].items():
        component = settings["components"][name]
        if "model" in changes:
            changes["model"]["base"] = component["model"]
        component.update(changes)
    return settings
