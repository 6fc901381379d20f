"""Prompt, draft, one retry, edition."""

from numguard_spacy.drafting.client import ChatModel, CutOffError, EndpointError
from numguard_spacy.drafting.editions import Edition, draft_edition
from numguard_spacy.drafting.loop import Attempt

__all__ = ["Attempt", "ChatModel", "CutOffError", "Edition", "EndpointError", "draft_edition"]
