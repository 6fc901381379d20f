"""The `numguard_numbers` component."""

import json
from collections.abc import Mapping
from typing import Any

from spacy.tokens import Doc

from numguard_spacy.pipeline import extensions, spans, user_data
from numguard_spacy.pipeline.analysis import READER_KEY, analysis_of, reader_for
from numguard_spacy.pipeline.order import after_grounding
from numguard_spacy.pipeline.storage import Stored


class NumberTagger(Stored):
    """Tags each claim as NUMBER, PERCENT or MONEY, and each date or period as DATE."""

    def __init__(self, units: Mapping[str, Any], non_claims: Mapping[str, str]) -> None:
        extensions.register()
        self._restore({"units": units, "non_claims": non_claims})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.settings["units"], self.settings["non_claims"])

    @property
    def settings(self) -> dict[str, Any]:
        return {"units": {}, "non_claims": {}, **json.loads(self.reader_settings)}

    def __call__(self, doc: Doc) -> Doc:
        # An earlier run's report is out of date. With no earlier run, it was made too soon.
        if doc.user_data.pop(user_data.REPORT_KEY, None) and READER_KEY not in doc.user_data:
            raise after_grounding("numguard_numbers")
        analysis = analysis_of(doc)
        reading, to_source = analysis.read_with(self.reader_settings), analysis.plain.to_source
        marks = [(*to_source(claim.start, claim.end), spans.label_of(claim)) for claim in reading.quantities]
        marks += [(*to_source(time.start, time.end), "DATE") for time in reading.times]
        spans.tag(doc, sorted(marks), spans.NUMERIC_LABELS, is_rerun=READER_KEY in doc.user_data)
        doc.user_data[READER_KEY] = self.reader_settings
        return doc

    def _data(self) -> dict[str, Any]:
        return self.settings

    def _restore(self, data: dict[str, Any]) -> None:
        self.reader_settings = json.dumps({name: part for name, part in data.items() if part})
        reader_for(self.reader_settings)  # refuses a bad unit or pattern now, not at the first text
