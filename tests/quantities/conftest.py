import pytest

from numguard_spacy.quantities.period import Period
from numguard_spacy.quantities.reader import Reader
from numguard_spacy.text.layout import Layout
from numguard_spacy.text.plain import Plain

SEPTEMBER = Period.of("month", 2026, 9)


def _claim(quantity):
    bound = "" if quantity.bound == "exact" else f"{quantity.bound} "
    unit = f" {quantity.unit.name}" if quantity.unit else ""
    note = "p-value" if quantity.is_p_value else quantity.form
    note = f" ({note})" if note in ("p-value", "fraction", "multiple") else ""
    return f"{bound}{round(quantity.value, 12).normalize():f}{unit}{note}"


def _time(when):
    return f"{'date' if when.is_date else 'in'} {when.resolve(SEPTEMBER)}"


@pytest.fixture(scope="session")
def read():
    return lambda text, reader=None: (reader or Reader()).read(Layout(Plain(text).text))


@pytest.fixture(scope="session")
def read_as(read):
    """What a text is read as, in the notation of docs/numbers.md."""

    def describe(text, reader=None):
        reading = read(text, reader)
        found = [(q.start, f" [{q.link}] " if q.link else "; ", _claim(q)) for q in reading.quantities]
        found += [(when.start, "; ", _time(when)) for when in reading.times]
        found += [(other.start, "; ", other.name) for other in reading.non_claims + reading.malformed]
        return "".join(joint + item for _, joint, item in sorted(found)).removeprefix("; ") or "nothing"

    return describe
