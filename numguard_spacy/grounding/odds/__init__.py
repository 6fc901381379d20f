"""The odds that a claim means a candidate, from named features and the weights in `lexicon/odds.toml`."""

Features = dict[str, float]
