"""Thin shells for other tools."""
