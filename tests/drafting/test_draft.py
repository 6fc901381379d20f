import json
import shlex
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from unittest.mock import ANY

import pytest
from typer.testing import CliRunner

from numguard_spacy import Fact, FactSet, Guard
from numguard_spacy.cli.app import app
from numguard_spacy.drafting import draft_edition
from numguard_spacy.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "corpus" / "editions"
USUAL = "--sector retail --period 2026-09 --editions out --model small"
GOOD = "Customers placed 104 orders.\n"
BAD = "Customers placed 140 orders.\n"
PUBLISHED, HELD, RECORD = (
    Path(f"out/retail/2026-09.{ending}") for ending in ("md", "draft.md", "attempts.json")
)


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "example"))


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def draft(endpoint, options=""):
    facts = "" if "--facts" in options else "--facts facts"
    return run(f"draft {facts} {USUAL} --base-url {endpoint.url} {options}")


def runs():
    return json.loads(RECORD.read_text())["runs"]


def checks(attempt):
    return [finding["check"] for finding in attempt["findings"]]


def test_a_passing_text_is_published(serve):
    done = draft(endpoint := serve(GOOD))
    assert (done.exit_code, PUBLISHED.read_text(), HELD.exists(), len(endpoint.requests)) == (
        0,
        GOOD,
        False,
        1,
    )
    assert f"Published {PUBLISHED} at the first attempt" in done.stdout


def test_a_failing_text_goes_back_once_with_its_findings(serve, pauses):
    endpoint = serve((429, "", {}), BAD, (502, "", {}), GOOD)
    assert (draft(endpoint).exit_code, PUBLISHED.read_text()) == (0, GOOD)
    first, second = runs()[0]["attempts"]
    assert (first["text"], checks(first), second["text"], checks(second)) == (
        BAD,
        [ANY],
        GOOD,
        [],
    )
    feedback = Guard(FactSet.load("facts/retail.json")).check(BAD, period="2026-09").feedback()
    for part in (endpoint.prompts[0], BAD, feedback):
        assert part in endpoint.prompts[-1]


def test_a_text_that_fails_twice_is_held_with_its_numbers_as_written(serve):
    last_month = "Customers placed 98 orders.\n"
    done = draft(endpoint := serve(BAD, last_month, GOOD))
    assert (done.exit_code, HELD.read_text(), PUBLISHED.exists(), len(endpoint.requests)) == (
        1,
        last_month,
        False,
        2,
    )
    assert "error[attribution]" in done.stdout


def test_code_adds_the_preliminary_label(serve):
    reply = "The repeat purchase rate in West was 22.7%."
    assert draft(endpoint := serve(reply)).exit_code == 0
    text = PUBLISHED.read_text()
    assert (text.count(" (preliminary)"), text.replace(" (preliminary)", "")) == (1, f"{reply}\n")
    assert (runs()[0]["attempts"][0]["reply"], len(endpoint.requests)) == (reply, 1)


@pytest.mark.parametrize(
    "content, reason",
    [(GOOD, "length"), ("", "stop"), (" \n", "stop"), (None, "stop"), ("<think>Hm", "stop")],
)
def test_a_cut_off_or_empty_reply_is_never_published(serve, content, reason):
    assert draft(serve(*[serve.reply(content, reason)] * 2)).exit_code == 1
    assert (PUBLISHED.exists(), [checks(each) for each in runs()[0]["attempts"]]) == (False, [["draft"]] * 2)
    assert draft(serve(serve.reply(content, reason), GOOD)).exit_code == 0


@pytest.mark.parametrize(
    "reply",
    [
        f"```markdown\n{GOOD}```",
        f"~~~ Markdown\n{GOOD}~~~",
        f"<think>Maybe 7?</think>\n\n{GOOD}",
        f"The user wants the orders.\n</think>\n\n```\n{GOOD}```",
        f"<Thinking>Hm.</Thinking>{GOOD}<reasoning>That will do.</reasoning>",
        f"[THINK]Hm.[/THINK]{GOOD}",
        f"<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>{GOOD}",
    ],
)
def test_a_wrapped_reply_is_unwrapped(serve, reply):
    assert (draft(serve(reply)).exit_code, PUBLISHED.read_text()) == (0, GOOD)


def test_a_published_edition_is_replaced_only_on_request_by_a_passing_text(serve):
    PUBLISHED.parent.mkdir(parents=True)
    PUBLISHED.write_text("Signed off.")
    done = draft(endpoint := serve(GOOD))
    assert (done.exit_code, "--overwrite" in done.stderr, endpoint.requests) == (2, True, [])
    assert (draft(serve(BAD, BAD), "--overwrite").exit_code, PUBLISHED.read_text()) == (1, "Signed off.")
    HELD.write_text("Half edited.")
    assert (draft(serve(GOOD), "--overwrite").exit_code, PUBLISHED.read_text(), HELD.exists()) == (
        0,
        GOOD,
        False,
    )
    assert runs()[1]["replaced"] == {HELD.name: "Half edited.", PUBLISHED.name: "Signed off."}


def test_an_edition_published_meanwhile_is_kept():
    def model(prompt):
        PUBLISHED.write_text("Signed off.")
        return GOOD

    with pytest.raises(InputError, match="published during this run"):
        draft_edition(
            model, Guard(FactSet.load("facts/retail.json")), sector="retail", period="2026-09", editions="out"
        )
    assert (PUBLISHED.read_text(), HELD.read_text()) == ("Signed off.", GOOD)


def test_the_first_attempt_outlives_an_endpoint_that_fails(serve, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-Zebra")
    done = draft(serve(BAD, (400, "No sk-Zebra", {})), "--api-key-env MY_KEY")
    assert (done.exit_code, len(done.stderr.splitlines()), HELD.read_text()) == (2, 1, BAD)
    assert "Zebra" not in done.output + RECORD.read_text()


def test_the_prompt_has_two_periods_and_the_words_but_no_sql(serve):
    run("figures build figures.yaml --db data --period 2026-10 --out facts")
    draft(endpoint := serve(GOOD), "--vocabulary vocabulary.yaml --require orders")
    rules, august, september = endpoint.prompts[0].split("Figures for ")
    assert 'Write "figure", never "nugget".' in rules and '"unprecedented"' in rules
    assert (
        august.startswith("August 2026, the period before, only for comparison") and "98 orders.\n" in august
    )
    assert "104 orders. (must be stated)\n" in september and "22.7%. (preliminary)" in september
    assert "111" not in endpoint.prompts[0] and "SELECT" not in endpoint.prompts[0]


@pytest.mark.parametrize(
    "before, is_first", [("2026-08.md", False), ("2026-08.draft.md", True), ("2026-07.md", True)]
)
def test_it_is_a_first_edition_only_with_none_for_the_period_before(serve, before, is_first):
    PUBLISHED.parent.mkdir(parents=True)
    PUBLISHED.with_name(before).write_text("Earlier.")
    endpoint = serve(*[f"Much has happened since the last report. {GOOD}"] * 2)
    assert draft(endpoint, "--sector Retail").exit_code == is_first
    assert ("first edition" in endpoint.prompts[0].lower()) == is_first


def test_a_users_template_still_gets_the_findings(serve):
    Path("own.jinja").write_text("{{ period }}:{% for f in figures %} {{ f.value }}{% endfor %}")
    draft(endpoint := serve(BAD + "{{ 6 * 7 }}", GOOD), "--template own.jinja")
    assert endpoint.prompts[0] == "2026-09: 104 orders $6,427.62 47.9% 26.5% 22.7%"
    assert runs()[0]["attempts"][0]["findings"][0]["text"] == "140" and "{{ 6 * 7 }}" in endpoint.prompts[1]


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--period 2026-10", "no figure for 2026-10"),
        ("--period soon", "soon"),
        ("--period '2026-08 to 2026-09'", "not one period"),
        ("--sector travel", "retail, support"),
        ("--facts facts/retail.json --sector ../retail", "file name"),
        ("--template slip.jinja", "'figurs' is undefined"),
        ("--template none.jinja", "none.jinja"),
        ("--require profit", "profit"),
        ("--editions figures.yaml", "figures.yaml"),
        ("--timeout 0", "time-out"),
    ],
)
def test_a_bad_call_never_reaches_the_model(serve, options, cause):
    Path("slip.jinja").write_text("{{ figurs }}")
    done = draft(endpoint := serve(GOOD), options)
    assert (done.exit_code, endpoint.requests, Path("out").exists()) == (2, [], False)
    assert cause in done.stderr


def test_there_is_no_default_endpoint():
    done = run("draft --facts facts --sector retail --period 2026-09 --editions out --model small")
    assert (done.exit_code, "--base-url" in done.stderr) == (2, True)


def test_any_callable_can_draft_from_any_facts():
    facts = FactSet([Fact("visits", 5120, label="visits", about={"site": "Leeds"}, period="2026-Q1")])
    prompts = []
    edition = draft_edition(
        lambda prompt: prompts.append(prompt) or "Leeds had 5,120 visits.",
        Guard(facts),
        sector="web",
        period="Q1 2026",
        editions="out",
    )
    assert (edition.published, edition.path, edition.first_edition) == (
        True,
        Path("out/web/2026-Q1.md"),
        True,
    )
    assert "- visits, Leeds: 5,120\n" in prompts[0]


def test_the_example_is_what_its_data_gives_and_its_editions_pass(serve):
    for period in ("2026-08", "2026-09"):
        run(f"figures build figures.yaml --db data --period {period} --out fresh")
    for sector in ("retail", "support"):
        fresh, stored = (FactSet.load(f"{folder}/{sector}.json") for folder in ("fresh", "facts"))
        assert [(fact.name, fact.sentence, fact.query) for fact in fresh] == [
            (fact.name, fact.sentence, fact.query) for fact in stored
        ]
        for path in sorted(Path("published", sector).iterdir()):
            options = f"--sector {sector} --period {path.stem} --vocabulary vocabulary.yaml"
            assert draft(serve(*[path.read_text()] * 2), options).exit_code == 0
            assert Path("out", sector, path.name).read_text() == path.read_text()
    assert run("figures verify facts --db data").exit_code == 0
    assert run("check out --facts facts").exit_code == 0


@pytest.mark.parametrize(
    "reply",
    [
        "I'm sorry, but I can't help with that request.",
        "Désolé, je ne peux pas.",
        "It was a good month.",
        f"{GOOD}Revenue was $XX,XXX.",
        f"I apologize for the error. {GOOD}",
        f"Let me see. {GOOD}</think>",
    ],
)
def test_what_is_no_edition_never_replaces_one(serve, reply):
    PUBLISHED.parent.mkdir(parents=True)
    PUBLISHED.write_text("Signed off.")
    assert (draft(serve(reply, reply), "--overwrite").exit_code, PUBLISHED.read_text()) == (1, "Signed off.")


def test_the_held_text_is_the_last_that_has_figures(serve):
    assert (draft(serve(BAD, "Sorry about that.")).exit_code, HELD.read_text()) == (1, BAD)


@pytest.mark.parametrize(
    "message, reason, said",
    [
        ({"content": None, "refusal": "Not today."}, "stop", "The model refused: Not today."),
        ({"content": GOOD}, "refusal", "The model refused"),
        ({"content": GOOD}, "content_filter", "content filter"),
        ({"content": GOOD}, "length", "cut off"),
    ],
)
def test_a_stopped_reply_is_held_with_its_cause(serve, message, reason, said):
    done = draft(serve(*[(200, {"choices": [{"message": message, "finish_reason": reason}]}, {})] * 2))
    assert (done.exit_code, said in done.stdout, PUBLISHED.exists()) == (1, True, False)


@pytest.mark.parametrize("in_address", [False, True])
@pytest.mark.parametrize("reason", ["stop", "length"])
def test_an_echoed_key_reaches_no_file_and_no_edition(serve, monkeypatch, in_address, reason):
    endpoint = serve(*[serve.reply(f"{GOOD}Your key is sk-Zebra.", reason)] * 2)
    if in_address:
        endpoint.url += "?api-key=sk-Zebra"
    else:
        monkeypatch.setenv("OPENAI_API_KEY", "sk-Zebra")
    done = draft(endpoint)
    assert (done.exit_code, PUBLISHED.exists()) == (1, False)
    assert "Zebra" not in done.output + HELD.read_text() + RECORD.read_text() + endpoint.prompts[1]


def test_the_first_attempt_outlives_a_kill(serve):
    asked_again = threading.Event()
    endpoint = serve(BAD, lambda handler: asked_again.set() or handler.server.closing.wait())
    line = f"draft --facts facts {USUAL} --base-url {endpoint.url}"
    with subprocess.Popen([sys.executable, "-m", "numguard_spacy", *line.split()]) as process:
        asked_again.wait(120)
        process.kill()
    assert (HELD.read_text(), [len(run["attempts"]) for run in runs()]) == (BAD, [1])


def test_a_run_is_recorded_once_with_every_text_that_it_replaced(serve):
    def model(prompt):
        if HELD.read_text() != BAD:
            return BAD
        HELD.write_text("Edited meanwhile.")
        return GOOD

    HELD.parent.mkdir(parents=True)
    HELD.write_text("Half edited.")
    guard = Guard(FactSet.load("facts/retail.json"))
    assert draft_edition(model, guard, sector="retail", period="2026-09", editions="out").published
    [run] = runs()
    assert (len(run["attempts"]), list(run["replaced"].values())) == (
        2,
        ["Half edited.", "Edited meanwhile."],
    )


@pytest.mark.parametrize("output", [PUBLISHED, HELD, RECORD])
@pytest.mark.parametrize(
    "option, source",
    [
        ("--template", "own.jinja"),
        ("--vocabulary", "vocabulary.yaml"),
        ("--facts", "facts/retail.json"),
    ],
)
def test_no_input_is_replaced(serve, output, option, source):
    Path("own.jinja").write_text("Write.")
    before = Path(source).read_bytes()
    output.parent.mkdir(parents=True)
    output.symlink_to(Path(source).absolute())
    done = draft(endpoint := serve(BAD, GOOD), f"{option} {source} --overwrite")
    assert (done.exit_code, endpoint.requests, Path(source).read_bytes()) == (2, [], before)
    assert "would overwrite the input" in done.stderr


@pytest.mark.parametrize("facts", ["--facts 'web/*.json'", "--facts web/a.json --facts web/b.json"])
def test_the_figures_may_come_from_several_files(serve, facts):
    Path("web").mkdir()
    for file, name, value in (("a", "visits", 5120), ("b", "refunds", 37)):
        Path(f"web/{file}.json").write_text(json.dumps([{"name": name, "label": name, "value": value}]))
    assert draft(endpoint := serve("We had 5,120 visits and 37 refunds."), facts).exit_code == 0
    assert "- visits: 5,120\n- refunds: 37\n" in endpoint.prompts[0]


def test_the_prompt_says_which_table_and_which_months_a_figure_is_from():
    facts = [
        Fact(town, value, label="visits", period=period, origin={"file": "web.xlsx", "table": town})
        for town, value, period in (("Leeds", 5120, "2026-Q1"), ("York", 730, "2026-01 to 2026-02"))
    ]
    prompts = []
    draft_edition(
        lambda prompt: prompts.append(prompt) or "",
        Guard(facts),
        sector="web",
        period="2026-Q1",
        editions="out",
    )
    assert "- visits: 5,120 (Leeds)\n- visits: 730 (York, 2026-01 to 2026-02)\n" in prompts[0]


def test_a_table_that_names_no_measure_is_called_after_its_file(serve):
    Path("revenue.csv").write_text("Region,Aug 2026,Sep 2026\nNorth,$880,$912\nSouth,$410,$395\n")
    assert draft(endpoint := serve("North had $912."), "--facts revenue.csv").exit_code == 0
    assert "- revenue, North: $912\n" in endpoint.prompts[0]
