"""Statistical cubes, in which a figure's names are given only by its place: JSON-stat and SDMX-JSON."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod
from typing import Any

Cell = tuple[str, dict[str, Any]]  # a figure's path, and its row


def cube_cells(data: dict[str, Any]) -> list[Cell]:
    """Nothing, if the object is no such cube."""
    if read := _json_stat if "dimension" in data else _sdmx if "dataSets" in data else None:
        with suppress(LookupError, TypeError, ValueError, AttributeError, ZeroDivisionError):
            return list(read(data))
    return []


def _json_stat(data: dict[str, Any]) -> Iterator[Cell]:
    """The last dimension changes fastest."""
    dimensions = data["dimension"]
    axes = {name: _categories(dimensions[name]["category"]) for name in data.get("id") or dimensions["id"]}
    sizes = list(map(len, axes.values()))
    steps = [prod(sizes[at + 1 :]) for at in range(len(sizes))]
    values = data["value"]
    for place, value in values.items() if type(values) is dict else enumerate(values):
        names = zip(axes.items(), steps, strict=True)
        row = {axis: own[int(place) // step % len(own)] for (axis, own), step in names}
        yield f"value[{place}]", row | {"value": value}


def _categories(category: dict[str, Any]) -> list[str]:
    labels = category.get("label", {})
    index = category.get("index") or list(labels)
    return [
        labels.get(code, code)
        for code in (sorted(index, key=index.__getitem__) if type(index) is dict else index)
    ]


def _sdmx(data: dict[str, Any]) -> Iterator[Cell]:
    """A key such as "0:2" gives a place in each dimension. Attributes follow an observation's value."""
    structure, found = data.get("structure") or data["structures"][0], data["dataSets"][0]
    dimensions, attributes = structure["dimensions"], structure.get("attributes", {})
    for key, series in found.get("series", {"": found}).items():
        names = _named(dimensions.get("series", ()), key.split(":"))
        names |= _named(attributes.get("series", ()), series.get("attributes", ()))
        for place, (value, *notes) in series["observations"].items():
            own = _named(dimensions["observation"], place.split(":"))
            own |= _named(attributes.get("observation", ()), notes)
            path = f"dataSets[0]{f'.series.{key}' * bool(key)}.observations.{place}[0]"
            yield path, names | own | {"value": value}


def _named(components: list[dict[str, Any]], places: list[Any]) -> dict[str, Any]:
    pairs = zip(components, places, strict=False)
    codes = {each["id"]: each["values"][int(at)] for each, at in pairs if at is not None}
    # A period or a multiplier is read from its code, and anything else from its name.
    return {
        name: code["id"] if name in ("TIME_PERIOD", "UNIT_MULT") and "id" in code else code.get("name")
        for name, code in codes.items()
    }
