"""The facts, and the formulas over facts, that a claim may be about."""
