"""SQL in, facts out."""

from numguard_spacy.figures.building import build_figures
from numguard_spacy.figures.verifying import Change, Verification, verify_figures

__all__ = ["Change", "Verification", "build_figures", "verify_figures"]
