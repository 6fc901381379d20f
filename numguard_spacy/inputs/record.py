"""A draft written as a JSON object."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, Literal

from numguard_spacy.draft import Draft
from numguard_spacy.errors import InputError
from numguard_spacy.evidence.attached import source_list
from numguard_spacy.evidence.messages import final_answer
from numguard_spacy.facts import FactSet

_VERDICTS: dict[str, Literal["pass", "fail"]] = {"pass": "pass", "fail": "fail"}


def draft_from(record: Any, path: str, default_id: str, case: str | None = None) -> Draft:
    """A key that is null counts as left out. `facts` may be a `FactSet` already."""
    if not isinstance(record, dict):
        raise InputError('a draft must be a JSON object, such as {"id": "r1", "text": "..."}')
    text, messages = record.get("text"), record.get("messages")
    if text is None and messages is not None:
        text = final_answer(messages)
    if not isinstance(text, str):
        raise InputError('"text" must be text' if "text" in record else 'the record has no "text"')
    facts = record.get("facts")
    first_edition = record.get("first_edition")
    if not isinstance(first_edition, bool | None):
        raise InputError('"first_edition" must be true or false')
    return Draft(
        text,
        id=_name(record, "id") or default_id,
        facts=facts if isinstance(facts, FactSet | None) else FactSet.from_dict(facts),
        sources=tuple(source_list(record.get("sources"))),
        tables=() if record.get("tables") is None else record["tables"],
        data=record.get("data"),
        messages=() if messages is None else messages,
        sector=_name(record, "sector"),
        banned_phrases=_texts(record, "banned_phrases"),
        jargon=_jargon(record),
        required_names=_texts(record, "required_names"),
        period=_name(record, "period"),
        first_edition=first_edition,
        expected=_expected(record),
        case=case,
        path=path,
    )


def stand_in_for(record: Any, path: str, default_id: str, case: str | None = None) -> Draft:
    """An empty draft under a bad record's own id, if that much can be read."""
    with suppress(InputError):
        default_id = (isinstance(record, dict) and _name(record, "id")) or default_id
    return Draft("", id=default_id, case=case, path=path)


def _name(record: Mapping[str, Any], key: str) -> str | None:
    value = record.get(key)
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal | None):
        raise InputError(f'"{key}" must be text')
    return None if value in (None, "") else str(value)


def _texts(record: Mapping[str, Any], key: str) -> tuple[str, ...]:
    value = record.get(key)
    if value is None:
        return ()
    if isinstance(value, str):
        return (value,) if value else ()
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f'"{key}" must be a list of texts')
    return tuple(value)


def _jargon(record: Mapping[str, Any]) -> Mapping[str, str]:
    jargon = record.get("jargon") or {}
    if not isinstance(jargon, dict) or not all(isinstance(plain, str) for plain in jargon.values()):
        raise InputError('"jargon" must give each word its plain word, such as {"nugget": "figure"}')
    return jargon


def _expected(record: Mapping[str, Any]) -> Literal["pass", "fail"] | None:
    expected = record.get("expected")
    if expected in (None, ""):
        return None
    if (verdict := _VERDICTS.get(str(expected).strip().lower())) is None:
        raise InputError(f'"expected" must be "pass" or "fail", not {expected!r:.40}')
    return verdict
