"""The repairs that are safe without a person: a plain word for jargon, and the "preliminary" label."""

from numguard_spacy.repairs.applying import repair, repair_fully

__all__ = ["repair", "repair_fully"]
