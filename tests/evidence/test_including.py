import json

import pytest

from numguard_spacy import FactSet, InputError
from numguard_spacy.evidence import excerpt, included_files, load_evidence, load_sources


def described(facts):
    return [(fact.name, fact.value, fact.unit) for fact in facts]


def test_a_fact_file_includes_tables_beside_it(tmp_path):
    (tmp_path / "a.csv").write_text("Region,Revenue\nNorth,5\n")
    (tmp_path / "b.csv").write_text("Region,Orders\nNorth,7\n")
    (path := tmp_path / "facts.yaml").write_text(
        "include: [a.csv, b.csv]\nfacts: [{name: shops, value: 2}]\naliases: {Revenue: [takings]}\n"
    )
    facts = FactSet.load(path)
    assert [fact.name for fact in facts] == ["revenue[North]", "orders[North]", "shops"]
    assert facts.aliases == {"Revenue": ("takings",)}


@pytest.mark.parametrize(
    ("include", "message"),
    [("facts.yaml", "include must list"), ("{a: 1}", "include must list"), ("gone.csv", "gone.csv")],
)
def test_only_tables_that_exist_are_included(tmp_path, include, message):
    (path := tmp_path / "facts.yaml").write_text(f"include: {include}\n")
    with pytest.raises(InputError, match=message):
        FactSet.load(path)


def test_data_from_elsewhere_includes_no_file():
    with pytest.raises(InputError, match="fact file"):
        FactSet.from_dict({"include": ["a.csv"], "facts": []})


@pytest.mark.parametrize(
    ("table", "settings", "expected"),
    [
        ("Site,Sales\nHull,5\n", "scale: thousands, unit: GBP", [("sales[Hull]", 5000, "GBP")]),
        ("In millions\nSite,Sales (000)\nHull,5\n", "scale: 1", [("sales[Hull]", 5, None)]),
        ("Item,Now\nSales,5\nEPS,2\n", "scale: 1000", [("sales[Now]", 5000, None), ("eps[Now]", 2, None)]),
        ("Sales in 2020\nSite,Sales\nHull,5\n", "period: Nov 2026", [("sales[2026-11,Hull]", 5, None)]),
        ("Site,2026\nHull,5\n", "measure: Footfall", [("footfall[2026,Hull]", 5, None)]),
        ("Site,Sales,Check\nHull,5,1\n", "ignore: check", [("sales[Hull]", 5, None)]),
        ("Site,Sales,Check\nHull,5,1\n", "ignore: [C]", [("sales[Hull]", 5, None)]),
        ("Site,Till,Sales\nHull,7,5\n", "names: Till", [("sales[Hull,7]", 5, None)]),
        ("Site;Sales\nHull;1.234\n", "decimal_mark: ','", [("sales[Hull]", 1234, None)]),
        ("Date,Sales\n01/02/2026,5\n", "day_first: true", [("sales[2026-02-01]", 5, None)]),
        ("Date,Sales\n01/02/2026,5\n", "day_first: false", [("sales[2026-01-02]", 5, None)]),
    ],
)
def test_settings_overrule_what_a_table_seems_to_say(tmp_path, table, settings, expected):
    (tmp_path / "a.csv").write_text(table)
    (path := tmp_path / "facts.yaml").write_text(f"include: [{{file: a.csv, {settings}}}]")
    assert described(FactSet.load(path)) == expected
    assert included_files(path) == [tmp_path / "a.csv"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("ignor: Sales", "unknown key 'ignor'. Did you mean 'ignore'"),
        ("ignore: Sale", "a.csv: there is no column 'Sale'"),
        ("sheets: Summary", "there is no sheet 'Summary'"),
        ("scale: lots", "scale must be like thousands"),
        ("period: soon", "the period 'soon' is not clear"),
        ("day_first: maybe", "day_first must be true or false"),
    ],
)
def test_a_slip_in_the_settings_is_refused(tmp_path, settings, message):
    (tmp_path / "a.csv").write_text("Site,Sales\nHull,5\n")
    (path := tmp_path / "facts.yaml").write_text(f"include: [{{file: a.csv, {settings}}}]")
    with pytest.raises(InputError, match=message):
        FactSet.load(path)


def test_a_fact_file_gives_its_calendar_to_its_tables(tmp_path):
    (tmp_path / "a.csv").write_text("Item,Q1 FY27\nSales,5\n")
    (path := tmp_path / "facts.yaml").write_text("include: a.csv\nfiscal_year_end: 6\n")
    facts = FactSet.load(path)
    assert ([fact.period for fact in facts], facts.fiscal_year_end) == (["2026-Q3"], 6)
    assert FactSet.from_dict(facts.to_dict()) == facts


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"facts": [{"name": "a", "value": 1, "region": "North"}]}, "unknown key 'region'"),
        ({"fact": [{"name": "a", "value": 1}]}, "Did you mean 'facts'"),
        ([{"name": "a", "value": 1, "lable": "x"}], "Did you mean 'label'"),
        ({"facts": [], "fiscal_year_end": 13}, "a month from 1 to 12"),
        ({"facts": [], "passages": [{"words": "x"}]}, "a passage must be like"),
        ([{"name": "a", "value": 1, "origin": {"file": 3}}], "origin must have"),
    ],
)
def test_a_fact_file_stays_strict(tmp_path, data, message):
    (path := tmp_path / "f.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=message):
        FactSet.load(path)


def test_other_json_is_read_as_data(tmp_path):
    (path := tmp_path / "f.json").write_text(json.dumps([{"site": "Hull", "sales": 5}]))
    assert ("sales", 5, "f.json") in [(f.label, f.value, f.origin.file) for f in FactSet.load(path)]


def test_prose_is_evidence_only_in_a_source(tmp_path):
    (path := tmp_path / "r.md").write_text("We have 9 vans.\n\n| Site | Sales |\n|---|---|\n| Hull | 5 |\n")
    facts, source = load_evidence([path]), load_sources([path])
    assert described(facts) == described(source) == [("sales[Hull]", 5, None)]
    assert (facts.passages, [passage.text for passage in source.passages]) == ((), ["We have 9 vans."])


def test_each_file_keeps_its_facts_and_their_cells(tmp_path):
    for name, value in (("a.csv", 5), ("b.csv", 6)):
        (tmp_path / name).write_text(f"Takings\n\nSite,Sales\nHull,1\nYork,{value}\nBath,2\nRye,3\n")
    facts = load_evidence([tmp_path / "a.csv", tmp_path / "b.csv"])
    origin = next(fact.origin for fact in facts if fact.value == 6)
    assert (origin.file, origin.cell, origin.title) == ("b.csv", "B5", "Takings")
    around = excerpt(facts, origin, around=1)
    assert around.rows == [["Site", "Sales"], ["Hull", "1"], ["York", "6"], ["Bath", "2"]]
    assert (around.row, around.column, around.row_numbers) == (2, 1, [3, 4, 5, 6])
