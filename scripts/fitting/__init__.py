"""The parts of `fit_odds.py`."""
