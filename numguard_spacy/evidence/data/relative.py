"""Names such as "last_week" and "this_week", which a draft's reader takes for times and not for names."""

import re
from collections.abc import Sequence

_RELATIVE = re.compile(
    r"(?:(this|current|latest)|last|previous|prior|prev)(?: (?:(year)|day|week|month|quarter|period))?"
)


def as_scenarios(names: Sequence[dict[str, str]]) -> None:
    """Where rows or calls are for the present period and the one before, the present needs no name."""
    for key in list(names[0]) if names and any(map(_RELATIVE.fullmatch, names[0].values())) else ():
        found = [each for own in names if (each := _RELATIVE.fullmatch(own.get(key, "")))]
        if len(found) == len(names) and len({each[0] for each in found}) == 2 == len(
            {not each[1] for each in found}
        ):
            for own, each in zip(names, found, strict=True):
                del own[key]
                if not each[1]:
                    own["scenario"] = "prior year" if each[2] else "prior period"
