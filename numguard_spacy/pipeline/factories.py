"""The entry points. spaCy imports this file for every pipeline, ours or not, so it imports nothing else."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry

Component = Callable[[Doc], Doc]


@Language.factory(
    "numguard_numbers",
    default_config={"units": {}, "non_claims": {}},
    assigns=["doc.spans", "doc.ents"],
    retokenizes=True,
)
def make_numbers(nlp: Language, name: str, units: dict[str, Any], non_claims: dict[str, str]) -> Component:
    from numguard_spacy.pipeline.numbers import NumberTagger

    return NumberTagger(units, non_claims)


@Language.factory(
    "numguard_phrases",
    default_config={"banned_phrases": [], "jargon": {}},
    assigns=["doc.spans", "doc.ents"],
    retokenizes=True,
)
def make_phrases(nlp: Language, name: str, banned_phrases: list[str], jargon: dict[str, Any]) -> Component:
    from numguard_spacy.pipeline.phrases import PhraseTagger

    return PhraseTagger(banned_phrases, jargon)


@Language.factory(
    "numguard_grounding",
    default_config={
        "rule": "default",
        "required_names": [],
        "period": None,
        "first_edition": False,
        "severity": {},
        "checks": {},
        "unverified": "ERROR",
        "explain": False,
    },
    requires=["doc.spans", "doc.ents"],
    assigns=["doc._.report"],
)
def make_grounding(
    nlp: Language,
    name: str,
    rule: str,
    required_names: list[str],
    period: str | int | None,
    first_edition: bool,
    severity: dict[str, Any],
    checks: dict[str, Any],
    unverified: str,
    explain: bool,
) -> Component:
    from numguard_spacy.pipeline.grounding import Grounder

    return Grounder(
        nlp.vocab, rule, required_names, period, first_edition, severity, checks, unverified, explain
    )


@registry.tokenizers("numguard.Tokenizer.v1")  # type: ignore[untyped-decorator]
def make_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    from numguard_spacy.pipeline.tokenizer import create_tokenizer

    return create_tokenizer
