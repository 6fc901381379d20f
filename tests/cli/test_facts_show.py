from typer.testing import CliRunner

from numguard_spacy import FactSet
from numguard_spacy.cli.app import app
from numguard_spacy.files import parse_json


def show(path, *options):
    return CliRunner().invoke(app, ["facts", "show", str(path), *options])


def test_it_shows_the_columns_and_the_facts(tmp_path):
    (path := tmp_path / "sales.csv").write_bytes(
        "Sales\nRegion;Revenue (€m)\nNorth;5,2\nSouth;high\nEast;n/a\nTotal;\n".encode("cp1252")
    )
    assert show(path).stdout.splitlines() == [
        f"{path}: 1 fact",
        "",
        'sales.csv, rows 2-6, "Sales": 1 fact; decimal commas',
        "  Left out cell B4: 'high' is not a number or a date",
        "  cell  name              value  unit  label    about",
        "  B3    revenue[North]  5200000  €     Revenue  region: North",
    ]
    printed = show(path, "--json").stdout
    assert printed.isascii() and FactSet.from_dict(parse_json(printed)) == FactSet.load(path)


def test_of_many_facts_it_shows_a_few_from_each_file(tmp_path):
    rows = "".join(f"Shop {number},{number}\n" for number in range(60))
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text(f"Site,Sales\n{rows}")
    paths = tmp_path / "a.csv", str(tmp_path / "b.csv")
    output = show(*paths).stdout
    assert output.startswith("2 files: 120 facts") and "b.csv, rows 1-61: 60 facts" in output
    assert (output.count("sales["), show(*paths, "--all").stdout.count("sales[")) == (6, 120)


def test_escapes_stay_text(tmp_path):
    (path := tmp_path / "sales.csv").write_text("Site\x1b[2J,Sales\nHull\x1b[31m\x07,5\n")
    output = show(path).stdout
    assert "Hull\\x1b[31m\\x07" in output and output.replace("\n", "").isprintable()


def test_bad_facts_exit_2(tmp_path):
    (path := tmp_path / "sales.csv").write_text("name;value\na;1.234\n")
    result = show(path)
    assert result.exit_code == 2 and "sales.csv: cell B2: '1.234' may be" in result.stderr
