"""Ties each number to its subject, measure and period. It sees the words, and never a value."""
