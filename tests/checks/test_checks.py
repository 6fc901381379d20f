import pytest
import spacy

from numguard_spacy import Draft, Fact, FactSet, Guard, evaluate
from numguard_spacy.checks import Fault
from numguard_spacy.draft import MAX_CHARACTERS

TRIAL = FactSet(
    [Fact("n_treated", 24, "participants"), Fact("n_ae", 19, "participants"), Fact("pct_ae", 79.2, "%")]
)
ARMS = FactSet(
    [
        Fact("ae_v", 79.2, "%", label="any adverse event", about={"arm": "Velora"}, sample_size=24),
        Fact("ae_p", 60.2, "%", label="any adverse event", about={"arm": "Placebo"}, sample_size=120),
    ]
)
MONTHS = FactSet(
    [
        Fact("churn[2026-08]", 3.4, "%", label="churn", period="2026-08"),
        Fact("churn[2026-09]", 3.1, "%", label="churn", period="2026-09"),
        Fact("orders[2026-09,North]", 410, label="orders", period="2026-09", about={"region": "North"}),
        Fact("orders[2026-09,South]", 275, label="orders", period="2026-09", about={"region": "South"}),
        Fact("launch", "2026-05-04", label="launch"),
        Fact("pending", None),
    ]
)


def faults(text, facts=None, **options):
    return [(finding.check, finding.text) for finding in evaluate(text, facts, **options).findings]


def test_each_fault_gives_one_finding():
    text = "(N=24), 18 participants (75.0%) had an event. The drug was well tolerated."
    assert faults(text, TRIAL, banned_phrases=["well tolerated"], required_names=["pct_ae"]) == [
        ("numbers_grounded", "18"),
        ("numbers_grounded", "75.0%"),
        ("unsupported_claims", "well tolerated"),
        ("required_facts", None),
    ]


def test_a_count_is_no_percentage():
    [finding] = evaluate("19% had an event.", TRIAL).findings
    assert (finding.check, finding.text) == ("units", "19%")
    assert "19 participants" in finding.message


def test_attribution_says_whose_value_it_is():
    [finding] = evaluate("In the Placebo arm, 79.2% had any adverse event.", ARMS).findings
    assert finding.check == "attribution"
    assert finding.message == "79.2% is any adverse event for Velora; for Placebo it is 60.2%."
    assert finding.suggestion == "60.2%"


def test_a_wrong_direction_suggests_the_right_verb():
    [finding] = evaluate("Churn rose to 3.1%.", MONTHS, period="2026-09").findings
    assert (finding.check, finding.text, finding.suggestion) == ("direction", "rose", "fell")
    assert "rose" in finding.message


def test_dates():
    assert faults("The launch was on 4 May 2026.", MONTHS) == []
    assert faults("The launch was on 5 May 2026.", MONTHS) == [("dates", "5 May 2026")]
    assert evaluate("The launch was on 4 May 2026.", MONTHS).numbers == ()


def test_the_rest_is_checked_after_a_malformed_number():
    assert faults("It was 1,23 and then 77.", TRIAL) == [
        ("numeric_format", "1,23"),
        ("numbers_grounded", "77"),
    ]


def test_places_count_characters_of_the_draft_as_written():
    text = "# Ti\u200btle\r\n\r\n😀 **Only** _18_ came.\rThen 17."
    first, second = evaluate(text, TRIAL).findings
    assert (first.line, first.column, text[first.start : first.end]) == (3, 13, "18")
    assert (second.line, second.column, second.text) == (4, 6, "17")


def test_numbers_carry_their_unit_or_noun():
    numbers = evaluate("Of 24 participants, 79.2% paid $5.", TRIAL).to_dict()["numbers"]
    assert [(n["text"], n["value"], n["unit"], n["status"], n["facts"]) for n in numbers[:2]] == [
        ("24", 24, "participants", "grounded", ["n_treated"]),
        ("79.2%", 79.2, "%", "grounded", ["pct_ae"]),
    ]


@pytest.mark.parametrize(
    ("text", "name", "period", "missing"),
    [
        ("Churn was 3.1%.", "churn", "2026-09", []),
        ("Churn was 3.1%.", "churn", None, []),
        ("Churn was 3.4%.", "churn", "2026-08", []),
        ("Churn was 3.4% in August.", "churn", "2026-09", ["churn[2026-09]"]),
        ("Churn was 3.1%.", "churn[2026-08]", "2026-09", ["churn[2026-08]"]),
        ("North had 410 orders.", "orders", "2026-09", ["orders[2026-09,South]"]),
        ("All is well.", "churn", "2026-10", ["churn"]),
    ],
)
def test_required_facts_follow_the_period(text, name, period, missing):
    findings = evaluate(text, MONTHS, required_names=[name], period=period).findings
    assert [finding.detail["name"] for finding in findings if finding.check == "required_facts"] == missing


def test_an_equal_value_does_not_state_a_required_fact():
    facts = [Fact(city, 12, label="stores", about={"city": city}) for city in ("Leeds", "York")]
    assert faults("Leeds has 12 stores.", facts, required_names=["Leeds"]) == []
    assert faults("Leeds has 12 stores.", facts, required_names=["York"]) == [("required_facts", None)]


@pytest.mark.parametrize("name", ["nothing", "pending"])
def test_a_required_name_must_have_a_value(name):
    with pytest.raises(ValueError, match=name):
        evaluate("All is well.", MONTHS, required_names=[name])
    with pytest.raises(ValueError, match=name):
        Guard(MONTHS, required_names=[name])


TABLE = """{above}

| Arm | Any adverse event{header} |
|---|---|
| Velora{row} | 79.2% |
| Placebo{other} | 60.2% |

{below}"""
BLANKS = dict.fromkeys(["above", "header", "row", "other", "below"], "")


@pytest.mark.parametrize(
    ("text", "is_labelled"),
    [
        ("With Velora it was 79.2%.", False),
        ("With Velora it was 79.2% (Preliminary).", True),
        ("With Velora it was 79.2%, which is not preliminary.", False),
        ("With Velora it was 79.2%, which is no longer **preliminary**.", False),
        ("These data are preliminary. With Velora it was 79.2%.", False),
        ("With Placebo it was 60.2%.", True),
        (TABLE.format_map(BLANKS), False),
        (TABLE.format_map(BLANKS | {"above": "Table 1. Preliminary results."}), True),
        (TABLE.format_map(BLANKS | {"header": " (preliminary)"}), True),
        (TABLE.format_map(BLANKS | {"row": " (preliminary)"}), True),
        (TABLE.format_map(BLANKS | {"other": " (preliminary)"}), False),
        (TABLE.format_map(BLANKS | {"below": "Note: the results are preliminary."}), True),
        (TABLE.format_map(BLANKS | {"below": "A preliminary budget follows."}), False),
    ],
)
def test_preliminary(text, is_labelled):
    assert faults(text, ARMS) == ([] if is_labelled else [("preliminary", "79.2%")])


@pytest.mark.parametrize("text", ["With **Velora** it was 79.2% overall.", TABLE.format_map(BLANKS)])
def test_the_label_can_be_inserted_where_the_finding_says(text):
    [finding] = evaluate(text, ARMS).findings
    at = finding.detail["insert_at"]
    assert evaluate(f"{text[:at]} (preliminary){text[at:]}", ARMS).passed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Policy is unchanged.", ["unchanged"]),
        ("Much has happened since the last report.", ["since the last report"]),
        ("See last month’s edition.", ["last month’s edition"]),
        ("As previously reported, we moved.", ["previously reported"]),
        ("This report covers last month.", []),
    ],
)
def test_first_edition(text, words):
    assert faults(text, first_edition=True) == [("first_edition", found) for found in words]
    assert faults(text) == []


def test_jargon_gives_the_plain_word_and_lets_it_be():
    jargon = {"nugget": "figure", "churn": "customer churn"}
    findings = evaluate("Nuggets on churn, that is, customer churn.", jargon=jargon).findings
    assert [(found.text, found.suggestion) for found in findings] == [
        ("Nuggets", "figure"),
        ("churn", "customer churn"),
    ]


@pytest.mark.parametrize("text", ["", " \r\n\t", "\u200b\ufeff", "\0", "****"])
def test_an_empty_draft_fails(text):
    assert faults(text) == [("draft", None)]


def test_no_setting_passes_a_draft_that_is_too_long():
    assert faults("7 " * (MAX_CHARACTERS // 2 + 1), severity={"draft": "off"}) == [("draft", None)]


def test_severities():
    warned = evaluate("18 came.", TRIAL, severity={"numbers_grounded": "warn"})
    assert (warned.passed, len(warned.warnings)) == (True, 1)
    assert warned.scorecard().splitlines()[0] == "PASS: 0 error(s), 1 warning(s)"
    off = evaluate("18 came.", TRIAL, severity={"numbers_grounded": "off"})
    assert (off.findings, off.numbers[0].status) == ((), "unchecked")


@pytest.mark.parametrize(
    ("severity", "message"),
    [({"unit": "WARN"}, "Did you mean 'units'"), ({"units": "loud"}, "ERROR, WARN or off")],
)
def test_a_misspelt_severity_is_refused(severity, message):
    with pytest.raises(ValueError, match=message):
        Guard(severity=severity)


def test_a_users_own_check():
    @spacy.registry.misc("tests.no_shouting.v1")
    def make_check():
        return lambda context: [
            Fault("Calm down.", at, at + 1) for at, c in enumerate(context.text) if c == "!"
        ]

    guard = Guard(checks={"shouting": "tests.no_shouting.v1"}, severity={"shouting": "WARN"})
    [finding] = guard.check(Draft("**Good**!")).findings
    assert (finding.check, finding.severity, finding.start, finding.text) == ("shouting", "WARN", 8, "!")
    with pytest.raises(ValueError, match=r"tests\.unknown"):
        Guard(checks={"shouting": "tests.unknown"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "With Placebo, 61.2% had any adverse event.",
            "No fact supports 61.2%. The fact is 60.2%: any adverse event for Placebo.",
        ),
        ("With Placebo, over 70% had any adverse event.", 'No fact supports "over 70%".'),
        ("It began on 31 February 2026.", "Write it like 30 September 2026."),
    ],
)
def test_a_message_says_what_belongs_there(text, message):
    [finding] = evaluate(text, ARMS).findings
    assert message in finding.message


def test_a_derived_figure_is_preliminary_and_states_no_operand():
    text = "Any adverse event was 19 percentage points higher with Velora than with Placebo."
    assert faults(text, ARMS, required_names=["ae_p"]) == [("preliminary", "19"), ("required_facts", None)]
