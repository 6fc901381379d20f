"""Building a pipeline from a profile or from a user's config."""

from collections.abc import Mapping
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import load_config_from_str, load_model_from_config, registry
from thinc.api import Config

from numguard_spacy.errors import InputError, brief, naming
from numguard_spacy.files import read_text
from numguard_spacy.pipeline import factories  # noqa: F401  (registers them where we are not installed)
from numguard_spacy.pipeline.grounding import Grounder
from numguard_spacy.pipeline.order import check_order
from numguard_spacy.pipeline.phrases import PhraseTagger

PROFILES = ("default", "membership", "threshold")

ConfigSource = str | PathLike[str] | Mapping[str, Any]
Changes = Mapping[str, Mapping[str, Any]]  # settings by factory; a table adds to the config's own


def build(profile: str, config: ConfigSource | None, changes: Changes) -> Language:
    """The pipeline of `config` (a file, its data or a saved pipeline's folder), or else of a profile."""
    if profile not in PROFILES:
        raise InputError(
            f"there is no profile named {brief(profile)}. The profiles are {', '.join(PROFILES)}."
        )
    if config is None:
        text = files("numguard_spacy.configs").joinpath(f"{profile}.cfg").read_text(encoding="utf-8")
        return _assemble(text, changes)
    if profile != "default":
        raise InputError("give either a profile or a config, not both")
    if isinstance(config, Mapping):
        return _assemble(config, changes)
    path = Path(config)
    text = read_text(path / "config.cfg" if path.is_dir() else path)
    with naming(path):
        return _assemble(text, changes, path if path.is_dir() else None)


def _assemble(source: str | Mapping[str, Any], changes: Changes, saved: Path | None = None) -> Language:
    try:
        config = load_config_from_str(source) if isinstance(source, str) else Config(dict(source)).copy()
        _apply(config, changes)
        nlp = spacy.load(saved, config=config) if saved else load_model_from_config(config, auto_fill=True)
        check_order([nlp.get_pipe_meta(name).factory for name in nlp.pipe_names])
        if saved:
            return nlp
        # Not `nlp.initialize`, which would also reset the weights of a sourced component.
        initial = registry.resolve(nlp.config.interpolate()["initialize"]["components"])
    except InputError:
        raise
    except Exception as error:  # spaCy, confection and configparser each raise their own kinds
        raise InputError(f"not a usable spaCy config: {' '.join(str(error).split())[:400]}") from error
    for name, component in nlp.pipeline:
        if isinstance(component, PhraseTagger | Grounder):
            component.initialize(nlp=nlp, **initial.get(name, {}))
    return nlp


def _apply(config: Config, changes: Changes) -> None:
    blocks = {block.get("factory"): block for block in config.get("components", {}).values()}
    if "numguard_grounding" not in blocks:
        raise InputError("the config has no numguard_grounding component. Start from a copy of default.cfg.")
    for factory, settings in changes.items():
        for name, value in settings.items():
            if value is None or value == {}:
                continue
            if factory not in blocks:
                raise InputError(f"{name} needs a {factory} component, and the config has none")
            block = blocks[factory]
            block[name] = {**block.get(name, {}), **value} if isinstance(value, Mapping) else value
