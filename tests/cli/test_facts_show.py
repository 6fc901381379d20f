from typer.testing import CliRunner

from numguard_spacy import FactSet
from numguard_spacy.cli.app import app
from numguard_spacy.files import parse_json


def show(path, *options):
    return CliRunner().invoke(app, ["facts", "show", str(path), *options])


def test_it_shows_the_columns_and_the_facts(tmp_path):
    (path := tmp_path / "sales.csv").write_bytes("Sales\nRegion;Revenue (€m)\nNorth;5,2\n".encode("cp1252"))
    assert show(path).stdout.splitlines() == [
        f"{path}: 1 fact",
        "Separated by semicolons",
        "Header in row 2: wide table, a fact for each cell",
        "  Region = facet; Revenue (€m) = values",
        "Decimal commas, as in 5,2",
        "",
        "name              value  unit  label    about",
        "revenue[North]  5200000  €     Revenue  region: North",
    ]
    printed = show(path, "--json").stdout
    assert printed.isascii() and FactSet.from_dict(parse_json(printed)) == FactSet.load(path)


def test_escapes_stay_text(tmp_path):
    (path := tmp_path / "sales.csv").write_text("Site\x1b[2J,Sales\nHull\x1b[31m\x07,5\n")
    output = show(path).stdout
    assert "Hull\\x1b[31m\\x07" in output and output.replace("\n", "").isprintable()


def test_bad_facts_exit_2(tmp_path):
    (path := tmp_path / "sales.csv").write_text("name,value\na,high\n")
    result = show(path)
    assert result.exit_code == 2 and "sales.csv: row 2: fact 'a'" in result.stderr
