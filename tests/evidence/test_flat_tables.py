import re
import sqlite3
from collections import namedtuple
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy import Fact, FactSet, InputError, evaluate
from numguard_spacy.evidence import left_out_line
from numguard_spacy.evidence.documents import document_facts, refuse_if_empty
from numguard_spacy.readers import delimited


def read(text):
    return refuse_if_empty(document_facts(delimited.read(text.encode()), ""))


CLEAN = FactSet([Fact("orders", 1234), Fact("rate", 79.2), Fact("lost", None)])


@pytest.mark.parametrize(
    "text",
    [
        "name,value\norders,1234\nrate,79.2\nlost,\n",
        'Name , VALUE\r\norders,"1,234" \r\nrate, 79.2\r\nlost,n/a',
        "name;value\norders;1.234\nrate;79,2\nlost;-\n",
        "name\tvalue\norders\t1\u00a0234\nrate\t79,2\nlost\t\n",
        "sep=;\nname;value\norders;1'234\nrate;79.2\nlost;#N/A\n",
        "Sales, by month\nExported:;2026-01-05\n\n;;\nname;value\n"
        "\norders;1234\n;\nrate;79,2\nlost;\n\nAll figures draft\n",
        "```csv\nname,value\n,-\norders,1234\nrate,79.2\nlost,\n```",
        ",name,value,\n,orders,1234,\n,rate,79.2,\n,lost,,\n",
        ",name,value\n0,orders,1.234E+03\n1,rate,79.2\n2,lost,\n",
        'value,name,notes\r"=""1234""",orders,checked\rvalue,name,notes\r+79.2,rate,\r,lost,\r',
    ],
)
def test_a_long_table_gives_the_facts_of_the_json_form(text):
    assert read(text) == CLEAN


def test_a_long_table_has_every_field():
    facts = read(
        "name,value,unit,label,period,Arm,Sample Size,source_ids,sentence,query\n"
        "a,25%,%,rash,2026-Q3,Low,120,ae; dm,Rash was 25%.,SELECT 1\n"
    )
    fields = {"label": "rash", "period": "2026-Q3", "about": {"arm": "Low"}, "sample_size": 120}
    assert list(facts) == [
        Fact("a", 25, "%", **fields, source_ids=["ae", "dm"], sentence="Rash was 25%.", query="SELECT 1")
    ]


@pytest.mark.parametrize(
    ("cell", "value", "unit"),
    [
        ("$1,234", "1234", "$"),
        ("79.2%", "79.2", "%"),
        ("79,2 %", "79.2", "%"),
        ("(1,234.50)", "-1234.5", None),
        ("$(12)", "-12", "$"),
        ("($12)", "-12", "$"),
        ("(3.5)%", "-3.5", "%"),
        ("-£5", "-5", "£"),
        ("−2.5", "-2.5", None),
        ("12-", "-12", None),
        ("1.234,56 €", "1234.56", "€"),
        ("12,34,567", "1234567", None),
        ("$5.2m", "5200000", "$"),
        ("EUR 3 bn", "3000000000", "EUR"),
        ("50 mg", "50", "mg"),
        ("12 stores", "12", "stores"),
        ("4.1*", "4.1", None),
        ("0.1000000000000000000000000000001", "0.1000000000000000000000000000001", None),
    ],
)
def test_cells(cell, value, unit):
    assert list(read(f'name,value\na,"{cell}"\n')) == [Fact("a", Decimal(value), unit)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Region,Revenue ($m),Margin %\nNorth,5.2,31\nSouth,n/a,\nTotal,9,30%\n",
            ["Revenue||North=5200000 $", "Margin||North=31 %", "Revenue||=9000000 $", "Margin||=30 %"],
        ),
        (
            "Metric,2025,2026\nRevenue (€000),10,12\nChurn,3%,2%\n",
            ["Revenue|2025|=10000 €", "Revenue|2026|=12000 €", "Churn|2025|=3 %", "Churn|2026|=2 %"],
        ),
        ("Region,2026-Q1,2026-Q2\nNorth,1,2\n", ["|2026-Q1|North=1", "|2026-Q2|North=2"]),
        ("region,sales_usd_2025,churn_pct\nNorth,1,2\n", ["sales|2025|North=1 usd", "churn||North=2 %"]),
        ("Month,Region,Orders\n2026-09-01,North,5\n", ["Orders|2026-09|North=5"]),
        ("Month,Orders\nSep-26,5\nTotal,5\n", ["Orders|2026-09|=5", "Orders||=5"]),
        ("Year,Quarter,Orders\n2026,Q1,5\n,Q2,6\n", ["Orders|2026-Q1|=5", "Orders|2026-Q2|=6"]),
        ("Date,Orders\n01/02/2026,5\n13/02/2026,6\n", ["Orders|2026-02-01|=5", "Orders|2026-02-13|=6"]),
        ("Sales in 2026\nRegion,Q1,Q2\nNorth,1,2\n", ["|2026-Q1|North=1", "|2026-Q2|North=2"]),
        (
            "Event,Low (N=24),Total\nRash,19 (79.2%),20/48\n",
            ["||Low,N=24", "Rash||Low=19", "Rash||Low=79.2 %", "Rash||=20", "Rash||N=48"],
        ),
        (
            ',Low,High\n"Rash, n (%)",3 (10.0),\n"Age, mean (SD)",,54.1 (8.2)\n',
            ["Rash||Low=3", "Rash||Low=10.0 %", "Age||High,mean=54.1", "Age||High,SD=8.2"],
        ),
        (
            ",Low,High\nAge (years),,\nn,9,\nMean (SD),54.1 (8.2),\nMedian (SD),,55 (7)\n"
            '"Min, Max","31, 78",\n',
            [
                "Age||Low,N=9",
                "Age||Low,mean=54.1 years",
                "Age||Low,SD=8.2 years",
                "Age||High,median=55 years",
                "Age||High,SD=7 years",
                "Age||Low,min=31 years",
                "Age||Low,max=78 years",
            ],
        ),
        (
            'Item,Low,High\n"Sex, n (%)",,\nMale,3 (10.0),\nHeight (cm),,170 (9)\n',
            [
                "Male||Sex,Low=3",
                "Male||Sex,Low=10.0 %",
                "Height||High=170 cm",
                "Height||High,spread=9 cm",
            ],
        ),
        (
            "Event,Low (N=30)\nRash,3 (10.0)\nScore,3 (1.2)\n",
            ["||Low,N=30", "Rash||Low=3", "Rash||Low=10.0 %", "Score||Low=3", "Score||Low,spread=1.2"],
        ),
        (
            'Outcome,Difference (95% CI),p-value\nWeight (kg),"-2 (-3, -1)",0.004\n',
            [
                "Weight||Difference=-2 kg",
                "Weight||Difference,lower=-3 kg",
                "Weight||Difference,upper=-1 kg",
                "Weight||p-value=0.004",
            ],
        ),
        (
            "Outcome,Ratio\nRelapse,0.72 (0.58 to 0.89)\n",
            ["Relapse||Ratio=0.72", "Relapse||Ratio,lower=0.58", "Relapse||Ratio,upper=0.89"],
        ),
        (
            ",Low,,High,\nEvent,n,%,n,%\nRash,3,10,6,20\n",
            ["Rash||Low=3", "Rash||Low=10 %", "Rash||High=6", "Rash||High=20 %"],
        ),
        (
            "Region,Sales,,Costs,\n,2025,2026,2025,2026\nNorth,1,2,3,4\n",
            ["Sales|2025|North=1", "Sales|2026|North=2", "Costs|2025|North=3", "Costs|2026|North=4"],
        ),
        ("Site,Sales,Load\n,$m,kg\nHull,2,3\n", ["Sales||Hull=2000000 $", "Load||Hull=3 kg"]),
        (
            "(in millions of dollars)\nItem,2026\nSales,5\nMargin,3%\nEarnings per share,1.5\n",
            ["Sales|2026|=5000000 dollars", "Margin|2026|=3 %", "Earnings per share|2026|=1.5 dollars"],
        ),
        ("Metric,Unit,2026\nSales,$m,5\nStaff,people,7\n", ["Sales|2026|=5000000 $", "Staff|2026|=7 people"]),
        ("Unit,Units,Value\nRetail,3,$40\n", ["Units||Retail=3", "Value||Retail=40 $"]),
        ("Name,Points\nAda,2010\nBo,7\n", ["Points||Ada=2010", "Points||Bo=7"]),
        ("Store,Sales\n101,5\n102,6\n", ["Sales||101=5", "Sales||102=6"]),
        ("Dose,Cured\n10 mg,5\nNone,6\n", ["Cured||10 mg=5", "Cured||None=6"]),
        ("Date,Site,Sales\n,,$\n46295,Hull,5\n", ["Sales|2026-09-30|Hull=5 $"]),
        ("Details,Values,\nSite,A,B（%）\nHull\0,１,2\n", ["A||Hull=1", "B||Hull=2 %"]),
        (",2026,Change\nSales,5,3%\n", ["Sales|2026|=5", "Sales|2026|change=3 %"]),
        (
            ",Hull,York\nSales,$5,$6\nStaff,2,\nVans,1,1\n",
            ["Sales||Hull=5 $", "Sales||York=6 $", "Staff||Hull=2", "Vans||Hull=1", "Vans||York=1"],
        ),
        ("Metric,Value\nSales ($m),5.2\n", ["Sales||=5200000 $"]),
        ("Age group,Users (m),Height (m)\nAll ages,2,1.7\n", ["Users||=2000000", "Height||=1.7 m"]),
        ("Site,Win%,Rent (% of sales)\nHull,5,6\n", ["Win||Hull=5 %", "Rent (% of sales)||Hull=6 %"]),
        ("Site,Sales,Orders,Currency\nHull,5,6,EUR\n", ["Sales||Hull=5 EUR", "Orders||Hull=6"]),
        ("Period,Sales\nBefore,5\n", ["Sales||Before=5"]),
        ("Month,Sales\n9999-12-31,5\n", ["Sales|9999-12-31|=5"]),
        ("Site,Tier 2 ⒬\nHull,5\n", ["Tier 2 ⒬||Hull=5"]),
        ("Orders,Returns\n50,2\n", ["Orders||=50", "Returns||=2"]),
        ("Site,Opened,Staff\nHull,2026-03-04,9\n", ["Opened||Hull=2026-03-04", "Staff||Hull=9"]),
        (
            "Region,Line,Sales\nNorth,Tea,1\n,Jam,2\nNorth Total,,3\n",
            ["Sales||North,Tea=1", "Sales||North,Jam=2", "Sales||North=3"],
        ),
        ("Item,2026\nEurope,\nSales,1\nAsia,\nSales,2\n", ["Sales|2026|Europe=1", "Sales|2026|Asia=2"]),
        (
            "Region,Sales\nNorth,1\nEast,4\n\nCosts\nSite,2025,2026\nHull,2,3\n",
            ["Sales||North=1", "Sales||East=4", "|2025|Hull=2", "|2026|Hull=3"],
        ),
        ("Region,Sales\nNorth,1\n\nSouth,n/a\nEast,2\n", ["Sales||North=1", "||South=None", "Sales||East=2"]),
        (
            "Report,Sales\nRows,1\nSite,A,B\nHull,1,2\nYork,3,\nBath,,4\n",
            ["Sales||Rows=1", "A||Hull=1", "B||Hull=2", "A||York=3", "B||Bath=4"],
        ),
        ("metric,year,region,value\nSales,2026,Total,5\n", ["Sales|2026|=5"]),
        ("Site;A;B\nHull;1.234;2,5\n", ["A||Hull=1234", "B||Hull=2.5"]),
        ("Site;A;B\nHull;1.234;2.5\n", ["A||Hull=1.234", "B||Hull=2.5"]),
    ],
)
def test_wide_tables(shown, text, expected):
    assert shown(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Year,Arm,Any event\n2026,Low,19 (79.2%)\n", ["any_event[2026,Low]", "any_event_pct[2026,Low]"]),
        ("Region,Conversion Rate\nNorth,3\nTotal,4\n", ["conversion_rate[North]", "conversion_rate"]),
        ("Region,2026\nNorth,3\n", ["value[2026,North]"]),
        ("Event,Low (N=24)\nRash,19/24\n", ["n[Low]", "rash[Low]", "rash_out_of[Low]"]),
        ("Outcome,Ratio\nFall,0.7 (0.5 to 0.9)\n", ["fall[Ratio]", "fall_lower[Ratio]", "fall_upper[Ratio]"]),
        ("Item,2026\nEurope,\nSales,1\nAsia,\nSales,2\n", ["sales[2026,Europe]", "sales[2026,Asia]"]),
        ("Site,Sales\nHull,1\nHull,2\n", ["sales[Hull]", "sales[Hull]#2"]),
    ],
)
def test_wide_facts_are_named_as_built_figures_are(text, names):
    assert [fact.name for fact in read(text)] == names


def test_a_bound_is_kept_as_a_sentence():
    [fact, _] = read("Test,p\nSleep,<0.001\nPain,0.2\n")
    assert (fact.value, fact.sentence) == (None, "Sleep p-value <0.001")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name;value\na;1.234\n", "cell B2: '1.234' may be 1234 or 1.234"),
        ("name\tvalue\na\t1,234\n", "may be 1234 or 1.234"),
        ('name,value\na,"1,2,3"\n', "'1,2,3' is not a number"),
        ("name,value\na,1,234\n", "row 2: '234' stands under no heading"),
        ("name,value,unit\na,1,234\n", "row 2: the unit '234' is a number"),
        ("name,value\na,1e999\n", "cell B2.*finite"),
        ("name,value\na,1\nb,2\na,1\n", "cell B4: fact 'a': duplicate name, as in B2"),
        ("name,value,unit\na,€5,USD\n", "'€'.*'USD'"),
        ("name,value,value\na,1,2\n", "two columns are 'value'"),
        ('name,value\n"a,1\nb,2\n', "row 2: a quotation mark"),
        ("Site,Owner\nHull,Ada\n", "no table of figures"),
        ("", "no table of figures"),
    ],
)
def test_a_file_with_nothing_to_read_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "kept", "message"),
    [
        ("name;value\na;$1,234\nb;2,5\n", ["||=2.5"], r"cell B2: '\$1,234' may be 1234 or 1.234"),
        ("Site;Sales\nHull;1.5\nYork;2,5\nBath;1.234\n", ["Sales||Hull=1.5", "Sales||York=2.5"], "cell B4"),
        (
            "Site,Sales\nHull,1\nYork,high\nBath,2\n",
            ["Sales||Hull=1", "Sales||Bath=2"],
            "cell B3: 'high' is not a",
        ),
        ("Site,Sales\nHull,1\nYork,1,234\n", ["Sales||Hull=1"], "row 3: '234' stands under no heading"),
        ("Date,Sales\n01/02/2026,5\n", ["Sales||01/02/2026=5"], "column A: .* day or the month first"),
    ],
)
def test_what_cannot_be_read_is_left_out_and_named(shown, text, kept, message):
    facts = read(text)
    assert shown(fact for fact in facts if fact.value is not None) == kept
    assert re.search(message, left_out_line(facts))


@given(st.lists(st.decimals(-(10**9), 10**9, places=2), min_size=1, max_size=8), st.booleans())
def test_any_amounts_are_read_back_in_either_notation(values, is_european):
    swap = str.maketrans(",.", ".," if is_european else ",.")
    rows = [f"f{index};{f'{value:,}'.translate(swap)}" for index, value in enumerate(values)]
    assert [fact.value for fact in read("\n".join(["name;value", *rows]))] == values


def test_records_in_the_json_form_are_those_facts():
    records = [
        {"name": "a", "value": 0.1, "about": {"arm": "Low"}, "source_ids": ["x"], "period": 2026},
        {"name": "b", "value": date(2026, 9, 30), "sample_size": 12},
        {"name": "c d", "value": None},
    ]
    assert FactSet.from_records(records) == FactSet.from_dict(records)
    assert FactSet.from_records([]) == FactSet()


def test_records_from_a_query(shown):
    database = sqlite3.connect(":memory:")
    query = "SELECT 'North' AS region, 5 AS orders UNION ALL SELECT NULL, 9"
    expected = ["orders||North=5", "orders||=9"]
    assert shown(FactSet.from_records(database.execute(query))) == expected
    rows = database.execute(query).fetchall()
    assert shown(FactSet.from_records(rows, columns=["region", "orders"])) == expected
    assert shown(FactSet.from_records(map(namedtuple("Row", "region orders")._make, rows))) == expected
    with pytest.raises(InputError, match=r"row 1.*columns"):
        FactSet.from_records(rows)
    database.row_factory = sqlite3.Row
    assert shown(FactSet.from_records(database.execute(query).fetchall())) == expected
    database.close()


def test_records_from_a_data_frame(shown):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(
        {
            "region": ["North", "South"],
            "month": pd.to_datetime(["2026-09-01", "2026-09-01"]),
            "rate": pd.Series([79.2, float("nan")], dtype="float32"),
            "orders": pd.Series([None, 7], dtype="Int64"),
        }
    )
    expected = ["rate|2026-09|North=79.2", "orders|2026-09|South=7"]
    assert shown(FactSet.from_records(frame)) == expected
    assert shown(FactSet.from_records(frame.set_index(["region", "month"]))) == expected
    assert shown(FactSet.from_records(frame.set_index("region").rename_axis(None))) == expected
    assert shown(FactSet.from_records(frame.groupby("region")["orders"].sum()))[1] == "orders||South=7"
    pivot = frame.assign(year=2026).pivot(index="region", columns="year", values=["rate"])
    assert shown(FactSet.from_records(pivot)) == ["rate|2026|North=79.2"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"site": "Hull", "rate": float("inf")}, "finite"),
        ({"site": "Hull", "sales ($m)": Decimal("sNaN")}, "finite"),
    ],
)
def test_a_bad_record_is_named(record, message):
    with pytest.raises(InputError, match=f"row 1.*{message}"):
        FactSet.from_records([record])


def test_a_narrative_agrees_with_its_summary_table():
    facts = read(
        "Characteristic,Active (N=142),Placebo (N=139),p-value\n"
        '"Age (years), mean (SD)",54.3 (11.2),55.1 (10.8),0.54\n'
        '"Weight (kg), median (range)","80.0 (48, 131)","78.5 (45, 128)",0.38\n'
    )
    text = (
        "The mean (SD) age was 54.3 (11.2) years in the active group and 55.1 ± 10.8 years in the placebo "
        "group (p=0.54). Median weight in the placebo group was 78.5 kg (range 45 to 128)."
    )
    assert evaluate(text, facts).passed
    assert [error.text for error in evaluate(text.replace("(11.2)", "(10.8)"), facts).errors] == ["10.8"]
