"""A table for each period is one series. Each case is a true sentence and its twin."""

import pytest

from numguard_spacy import Guard

GUARD = Guard()


def takings(title, quay, mill):
    return {"title": title, "rows": [["Shop", "Sales", "Refunds"], ["Quay", quay, 12], ["Mill", mill, 19]]}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [("May 2026", "June 2026"), ("Q4 2025", "Q1 2026"), ("week 31 2026", "week 32 2026")],
)
@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("Quay had sales of {}.", "455", "410"),
        ("Sales totalled {}.", "775", "710"),
        ("Quay's sales rose 11% to {}.", "455", "410"),
        ("Mill's sales were 320, up from {}.", "300", "410"),
    ],
)
def test_a_figure_with_no_period_is_of_the_latest_table(earlier, later, template, right, wrong):
    tables = [takings(f"Takings, {later}", 455, 320), takings(f"Takings, {earlier}", 410, 300)]
    assert [each.message for each in GUARD.check(template.format(right), tables=tables).findings] == []
    assert wrong in [each.text for each in GUARD.check(template.format(wrong), tables=tables).findings]


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("In May, Quay had sales of 410.", True),
        ("In May, sales totalled 710.", True),
        ("In June, sales totalled 710.", False),
        ("Denver's sales totalled 775.", False),
    ],
)
def test_the_words_choose_the_table(text, passes):
    tables = [takings("Takings, May 2026", 410, 300), takings("Takings, June 2026", 455, 320)]
    assert GUARD.check(text, tables=tables).passed == passes


def test_another_table_is_no_edition():
    tables = [takings("Takings, May 2026", 410, 300), takings("Web orders, June 2026", 455, 320)]
    assert GUARD.check("Quay's takings show sales of 410.", tables=tables).passed


def test_a_rise_is_not_the_gap_to_another_measure():
    rows = [
        ["Region", "Year", "Sales and fees", "Costs"],
        ["Mill", 2025, 1895, 1700],
        ["Mill", 2026, 2150, 1789],
    ]
    template = "Sales and fees at Mill rose {} in 2026."
    assert GUARD.check(template.format("13.5%"), tables=[{"rows": rows}]).passed
    assert not GUARD.check(template.format("16.8%"), tables=[{"rows": rows}]).passed


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        (["takings-2026-05", "takings-2026-06"], ["", ""]),
        (["takings_2026_05", "takings_2026_06"], ["", ""]),
        (["Takings May 2026", "Takings June 2026"], ["", ""]),
        (["old", "new"], ["Takings in May 2026\n\n", "Takings in June 2026\n\n"]),
    ],
)
def test_a_file_for_each_month(tmp_path, names, titles):
    paths = [tmp_path / f"{name}.csv" for name in names]
    for path, title, (quay, mill) in zip(paths, titles, [(410, 300), (455, 320)], strict=True):
        path.write_text(f"{title}Shop,Sales,Refunds\nQuay,{quay},12\nMill,{mill},19\n")
    guard = Guard(paths)
    assert guard.check("Mill had sales of 320, up 6.7%.\n\nIn May, Quay had sales of 410.").passed
    report = guard.check("Quay had sales of 410.\n\nMill had sales of 320.\n\nIn May, Quay had sales of 455.")
    assert [each.text for each in report.findings] == ["410", "455"]
