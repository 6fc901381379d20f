from numguard_spacy.integrations.promptfoo import get_assert

__all__ = ["get_assert"]
