"""Prompt, draft, one retry, edition."""

from numguard_spacy.drafting.client import ChatModel
from numguard_spacy.drafting.editions import Edition, draft_edition
from numguard_spacy.drafting.endpoint import EndpointError
from numguard_spacy.drafting.loop import Attempt
from numguard_spacy.drafting.replies import CutOffError, ReplyError

__all__ = ["Attempt", "ChatModel", "CutOffError", "Edition", "EndpointError", "ReplyError", "draft_edition"]
