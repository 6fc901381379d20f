"""One JSON line for each draft."""

import json

from numguard_spacy.batch import Result

# ASCII only: no line separator, terminal escape or lone surrogate in a draft can then harm a reader.
encode = json.JSONEncoder(check_circular=False, default=str).encode


def render(result: Result) -> str:
    draft = result.draft
    data = {"id": draft.id, **result.report.to_dict()}
    if draft.case is not None:
        data["case"] = draft.case
    if draft.expected is not None:
        data |= {"expected": draft.expected, "ok": result.ok}
    return encode(data) + "\n"
