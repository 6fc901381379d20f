"""Binding each number to its place, and judging it against the facts."""
