from decimal import Decimal
from pathlib import Path

import pytest

CLEAN = "id,day,town,amount\n#1,2026-09-02,Zürich,1234.5\n#2,2026-09-20,Zürich,0.25\n#3,2026-10-09,Bern,7\n"
QUERY = """SELECT town, sum(amount) AS value, (SELECT count(*) FROM sales) AS sample_size
FROM sales WHERE day >= $period_start AND day < $next_period_start GROUP BY town"""


def save(content):
    Path("data/Sales.csv").write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n", 2),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("\n", "\n,,,\n \n"),
        f"Sales, September\n\n{CLEAN}",
        f"Sales,,,\n,,,\n{CLEAN}",
        CLEAN.replace("id,day,town", ",Day,town"),
        CLEAN.replace("2026-09-02", "02/09/2026")
        .replace("2026-09-20", "20/09/2026")
        .replace("2026-10-09", "09/10/2026"),
    ],
)
def test_a_file_as_people_save_it(shop, content):
    save(content)
    [fact] = shop.facts(QUERY)
    assert (fact.name, fact.value, fact.sample_size) == ("probe[2026-09,Zürich]", Decimal("1234.75"), 3)


@pytest.mark.parametrize(
    "content, cause",
    [
        ("id,day,town,amount\n1,02/09/2026,Bern,1\n2,09/10/2026,Bern,1\n", "day first or month first"),
        (CLEAN + "Total,,,1241.75\n", "is a total"),
        (CLEAN + "#4,2026-09-03,Bern,1,200\n", "has 5 cell(s)"),
        (CLEAN.replace("0.25", "n/a"), "amount is text: 'n/a'"),
        ("id;day;town;amount\n1;2026-09-02;Bern;1,234\n", "amount is text: '1,234'"),
        ("", "is empty"),
    ],
)
def test_an_unclear_file_is_refused_with_the_cause(shop, content, cause):
    save(content)
    assert cause in shop.refusal(QUERY)


def test_a_late_decimal_is_not_rounded(shop):
    save("amount\n" + "1\n" * 30_000 + "0.25\n")
    assert shop.facts("SELECT sum(amount) AS value FROM sales").facts[0].value == Decimal("30000.25")


def test_a_file_that_no_query_names_is_not_read(shop):
    Path("data/broken.parquet").write_text("no")
    assert len(shop.facts()) == 2
    assert "broken.parquet" in shop.refusal("SELECT count(*) AS value FROM broken")


def test_two_files_cannot_be_one_table(shop):
    Path("data/orders.parquet").touch()
    assert "the same table" in shop.refusal()
