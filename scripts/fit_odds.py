"""Fit the weights in lexicon/odds.toml to labelled drafts, starting from the present ones.

    python scripts/run.py python scripts/fit_odds.py FILE...

Each file is JSON Lines, and counts as one kind of text. `fitting/labelled.py` says what a record holds.
`FILE=0.5,2` makes its right figures count half as much as usual, and its wrong ones twice.
"""

import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from fitting import labelled
from fitting.examples import Kind, examples
from fitting.model import Feature, Model, Vector

from numguard_spacy import lexicon
from numguard_spacy.files import write_atomically
from numguard_spacy.grounding.odds.weighing import ODDS, QUESTIONS, Comparison, Question

PRIORS = tomllib.loads((Path(__file__).parent / "fitting" / "priors.toml").read_text(encoding="utf-8"))
# For each question, what all the examples of each kind in one file weigh together.
SHARES: dict[Question, dict[Kind, float]] = {
    "support": {"right": 1.8, "wrong": 0.7, "slip": 0.3, "exchange": 0.25, "renamed": 0.25, "misnamed": 0.15},
    "select": {"meant": 1.0, "not meant": 1.0},
}
RIDGE, LASSO = 6e-2, 3e-3  # how firmly each weight is held to the one that it has now
_USUAL_SIZE = 600  # right figures; a larger file counts for more, up to twice as much
_FEWEST = 60  # a kind with fewer examples in a file counts for less
_RAREST = 25  # examples that a feature must have
_NEGLIGIBLE = 0.05
_HEADER = """\
# What each feature adds to the log-odds that a claim means a candidate. scripts/fit_odds.py writes this file.
# The first weight is for a candidate with the claim's value, and the second for one that is to contradict it.
"""
_SECTIONS = {
    "alone": "The candidate, against the chance that the claim is about something that the evidence lacks.",
    "evidence alone": "The same, times the weight of each piece of its evidence in weights.toml.",
    "between": "The candidate, against one rival.",
    "own": "The same, by what only the candidate has.",
    "rival": "The same, by what only the rival has.",
    "evidence between": "The same, times the lead that each piece of evidence gives it.",
}


class Row(NamedTuple):
    source: str
    kind: Kind
    options: list[list[Comparison]]
    weight: float = 1


def rows_in(argument: str) -> list[Row]:
    name, _, weights = argument.partition("=")
    right, wrong = map(float, (weights or "1,1").split(","))
    by_kind: dict[Kind, float] = {"right": right, "meant": 1, "not meant": 1}
    found = (each for draft in labelled.read(Path(name)) for each in examples(draft))
    return [Row(name, each.kind, each.options, by_kind.get(each.kind, wrong)) for each in found]


def features_of(rows: Iterable[Row]) -> list[Feature]:
    groups = (
        group for row in rows for option in row.options for comparison in option for group in comparison
    )
    counts = Counter((section, name) for section, found in groups for name, size in found.items() if size)
    bounded = {(key.partition(": ")[0], key.partition(": ")[2]) for key in PRIORS["bounds"] if "*" not in key}
    weighed = {(section, name) for section, table in ODDS["support"].items() for name in table}
    return sorted(bounded | weighed | {feature for feature, count in counts.items() if count >= _RAREST})


def importance(question: Question, rows: Sequence[Row]) -> Vector:
    """No file swamps the others. The two kinds of "select" keep their proportions."""
    counts = Counter(row[:2] for row in rows)

    def of(source: str, kind: Kind) -> float:
        size = counts[source, "right" if question == "support" else "meant"]
        total = counts[source, kind] if question == "support" else size
        return float(SHARES[question][kind] * min(2, (size / _USUAL_SIZE) ** 0.5) / max(total, _FEWEST))

    return np.array([row.weight * of(*row[:2]) for row in rows])


def fitted(
    question: Question, model: Model, features: Sequence[Feature], rows: Sequence[Row], weights: Vector
) -> Vector:
    def known(table: dict[str, Any], feature: Feature, default: Any) -> Any:
        return next((table[key] for key in table if fnmatchcase(": ".join(feature), key)), default)

    labels = np.array([row.kind in ("right", "meant") for row in rows])
    prior = np.array([ODDS[question][section].get(name, 0.0) for section, name in features])
    bounds = [known(PRIORS["bounds"], feature, (None, None)) for feature in features]
    return model.fit(labels, weights, prior, bounds, RIDGE, LASSO)


def fit(question: Question, rows: Sequence[Row]) -> dict[Feature, float]:
    rows = [row for row in rows if row.kind in SHARES[question]]
    features = features_of(rows)
    weights = fitted(
        question, Model([row.options for row in rows], features), features, rows, importance(question, rows)
    )
    return {
        feature: weight
        for feature, weight in zip(features, weights, strict=True)
        if abs(weight) >= _NEGLIGIBLE
    }


def save(fits: Sequence[dict[Feature, float]]) -> None:
    lines = [_HEADER.rstrip()]
    for section, comment in _SECTIONS.items():
        lines += ["", f"# {comment}", f'["{section}"]']
        for feature in sorted({feature for each in fits for feature in each if feature[0] == section}):
            lines.append(f'"{feature[1]}" = [{", ".join(f"{each.get(feature, 0):.2f}" for each in fits)}]')
    with write_atomically(Path(lexicon.__file__).with_name("odds.toml")) as file:
        file.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    every = [row for argument in sys.argv[1:] for row in rows_in(argument)]
    save([fit(question, every) for question in QUESTIONS])
