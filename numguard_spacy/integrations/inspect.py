"""A scorer for Inspect, which imports this module through the `inspect_ai` entry point."""

from typing import Any

from numguard_spacy.errors import needs_extra

with needs_extra("inspect", "The Inspect scorer"):
    from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
    from inspect_ai.solver import TaskState


@scorer(metrics=[accuracy(), stderr()])
def numguard(facts: Any = None, **settings: Any) -> Scorer:
    """Score a completion with no errors as correct.

    The evidence is the sample's own transcript, and any `facts` of the scorer or of the sample's metadata.
    """
    from numguard_spacy.integrations.grading import Grader  # spaCy must not slow every start of Inspect

    grader = Grader({"facts": facts, **settings})

    async def score(state: TaskState, target: Target) -> Score:
        report = grader.check(state.output.completion, state.metadata, state.messages)
        return Score(
            value=CORRECT if report.passed else INCORRECT,
            answer=state.output.completion,
            explanation=report.scorecard(),
            metadata=report.to_dict(),
        )

    return score
