"""Prompt, draft, one retry, edition."""
