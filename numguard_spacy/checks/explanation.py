"""Why a number got its verdict: its best candidates, and the words for and against each."""

from typing import Any

from numguard_spacy.checks.context import Context
from numguard_spacy.grounding.evidence import Evidence
from numguard_spacy.grounding.verdict import Verdict, Weighed


def explanation(context: Context, verdict: Verdict) -> tuple[dict[str, Any], ...]:
    return tuple(
        {
            "facts": list(dict.fromkeys(entry.fact.name for entry in candidate.figure.entries)),
            "formula": candidate.figure.formula,
            "value": float(candidate.figure.value),
            "agrees": agrees,
            "score": round(candidate.score, 2),
            "words": [_words(context, each) for each in candidate.evidence if abs(each.weight) >= 0.005],
            **_odds(verdict.weighed.get(candidate)),
        }
        for candidate, agrees in verdict.candidates
    )


def _odds(weighed: Weighed | None) -> dict[str, Any]:
    """Why a figure that has the claim's value was not accepted."""
    if weighed is None:
        return {}
    doubts = [{"feature": name, "weight": round(weight, 2)} for name, weight in weighed.doubts]
    return {"odds": round(weighed.odds, 2), "doubts": doubts}


def _words(context: Context, evidence: Evidence) -> dict[str, Any]:
    start = end = text = None
    if evidence.start is not None and evidence.end is not None:
        start, end = context.plain.to_source(evidence.start, evidence.end)
        text = context.plain.source[start:end]
    return {
        "feature": f"{evidence.feature}: {evidence.name}" if evidence.name else evidence.feature,
        "weight": round(evidence.weight, 2),
        "text": text,
        "start": start,
        "end": end,
    }
