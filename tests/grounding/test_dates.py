import pytest

from numguard_spacy import Fact, FactSet, Guard

GUARD = Guard()


def faults(guard, text, **options):
    """Each finding's text, with its suggestion if it has one."""
    findings = guard.check(text, **options).findings
    return [f"{each.text} -> {each.suggestion}" if each.suggestion else each.text for each in findings]


WORKS = Guard(
    [
        Fact("handover", "2027-04-19", label="handover", about={"site": "Quay"}),
        Fact("handover_2", "2027-11-23", label="handover", about={"site": "Ridge"}),
        Fact("inspection", "2027-02-08", label="fire inspection"),
        Fact("built", 1964, label="year built"),
        Fact("spend", 48_300, "GBP", label="spend", period="2027-03"),
        Fact("cash", 9_150, "GBP", label="cash", period="2027-03"),
        Fact("visitors", 212, label="visitors", period="2027-03-09"),
        Fact("pour", 17, label="concrete pour day"),
        Fact("crew", 31, label="crew", origin={"file": "c.csv", "title": "Crew list of 12 March 2027"}),
    ],
    period="2027-03",
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # The right event, and the right subject
        ("Quay's handover is on 19 April 2027, and Ridge's on 23 November.", []),
        ("The handover at Quay is on 23 November 2027.", ["23 November 2027 -> 19 April 2027"]),
        ("The fire inspection was on 19 April 2027.", ["19 April 2027 -> 8 February 2027"]),
        ("The roof fell in on 8 February 2027.", ["8 February 2027"]),
        (
            "| Site | Handover |\n|-|-|\n| Quay | 19 April 2027 |\n| Ridge | 19 April 2027 |",
            ["19 April 2027 -> 23 November 2027"],
        ),
        # Suggestions keep the draft's style
        ("The fire inspection was on March 3rd, 2026.", ["March 3rd, 2026 -> February 8th, 2027"]),
        ("The fire inspection was on 2027-10-15.", ["2027-10-15 -> 2027-02-08"]),
        ("The fire inspection was on 05JAN2027.", ["05JAN2027 -> 08FEB2027"]),
        ("The handover at Quay is on 25/12/2027.", ["25/12/2027 -> 19/04/2027"]),
        ("The fire inspection was on 25/12/2027.", ["25/12/2027 -> 8 February 2027"]),
        ("The fire inspection was on 21 Jan.", ["21 Jan -> 8 Feb"]),
        # A month or a year, where the evidence has the event
        ("The fire inspection was in February 2027.", []),
        ("The fire inspection was in June 2026.", ["June 2026 -> February 2027"]),
        ("The fire inspection was in June.", ["June -> February"]),
        ("The hall was built in 1964.", []),
        ("The hall was built in 1946.", ["1946 -> 1964"]),
        ("The hall was painted in 1946.", []),
        # Dates that name a period
        ("Spend from 1 March to 31 March 2027 was £48,300.", []),
        ("Cash on 31 March 2027 was £9,150.", []),
        ("The reporting period began on 1 March 2027.", []),
        ("# Position at 31 March 2027\n\nCash was £9,150.", []),
        ("There were 212 visitors on 9 March.", []),
        ("On 12 March 2027 the crew was 31.", []),
        ("The crane toppled on 1 March 2027.", ["1 March 2027"]),
        ("On Monday, 1 March, the crane toppled.", ["1 March"]),
        ("Cash at 30 March 2027 was £9,150.", ["30 March 2027"]),
        # A label that is a fact, and a time that no fact could hold
        ("The concrete pour was on Day 17.", []),
        ("The concrete pour was on Day 71.", ["71 -> 17"]),
        ("The scaffold came down on Day 71.", []),
        ("We meet at 10:30 am.", []),
    ],
)
def test_against_facts(text, expected):
    assert faults(WORKS, text) == expected


NOTICE = [
    "Entries close by 31 May. The winner was named on 3 July 2025. The prize was founded in 1998.",
    "Check-in opens at 3 pm, and checkout ends at 11 am. The alarm sounded at 2026-02-11T04:15:00Z.",
    "The rash appeared on Day 12.",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Apply by 31 May.", []),
        ("Entries close by 30 May.", ["30 May -> 31 May"]),
        ("They announced the result on July 3, 2025.", []),
        ("The winner was named on 31 May.", ["31 May -> 3 July"]),
        ("The winner was named in July 2025.", []),
        ("The prize was founded in 1989.", ["1989 -> 1998"]),
        ("The prize was founded in 2025.", ["2025 -> 1998"]),
        ("The library moved in 1989.", []),
        ("You can check in from 15:00.", []),
        ("Checkout ends at 3 pm.", ["3 pm -> 11 am"]),
        ("Checkout ends at 11 p.m. sharp.", ["11 p.m. -> 11 a.m."]),
        ("The alarm went off at 4:15 am on 11 February.", []),
        ("Breakfast is at 7:30 am.", ["7:30 am"]),
        ("The rash appeared on Day 21.", ["21 -> 12"]),
    ],
)
def test_against_passages(text, expected):
    assert faults(GUARD, text, sources=NOTICE) == expected


HOURS = {"Tuesday": "9:00-17:30", "Wednesday": "9:00-17:30", "Thursday": "9:00-17:30", "Friday": "9:00-20:00"}
HOURS |= {"Saturday": "10:00-14:00"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is open from 9 am to 5:30 pm, Tuesday to Thursday.", []),
        ("It opens 9am-8pm on Fridays and 10am-2pm on Saturdays.", []),
        ("On Fridays, it is open from 9 am to 8 pm, Saturdays from 10 am to 2 pm.", []),
        ("It is open from 9 am to 5:30 pm Tuesday through Friday, and until 8 pm on Fridays.", []),
        ("Tuesday to Saturday, its hours vary between 9 am and 8 pm.", []),
        ("| Day | Hours |\n|-|-|\n| Fri | 9 am to 8 pm |\n| Sat | 10 am to 8 pm |", ["8 pm -> 2 pm"]),
        ("| Opens |\n|-|\n| 9 am |", []),
        ("It is open on Saturdays from 9 am to 2 pm.", ["9 am -> 10 am"]),
        ("It is open on Fridays from 9:00 to 17:30.", ["17:30 -> 20:00"]),
        ("It is open from 9 am to 5:30 pm, Tuesday to Friday.", ["5:30 pm"]),
        ("It is open from 10 am to 2 pm at weekends.", ["10 am", "2 pm"]),
        ("It is open from 10 am to 2 pm on Sundays.", ["10 am", "2 pm"]),
    ],
)
def test_a_time_must_hold_on_each_of_its_days(text, expected):
    assert faults(GUARD, text, data={"library": "Fenwick", "hours": HOURS}) == expected


def in_table(number, title):
    return {"file": f"t_{number}.rtf", "title": f"Table {number} {title}"}


TRIAL = Guard(
    FactSet(
        [
            Fact("a", 58, "years", label="age", about={"subject": "07-214"}),
            Fact("b", 66, "years", label="age", about={"subject": "09-350"}),
            Fact("c", 14, "subjects", label="Grade 3 nausea", origin=in_table("8.2.1", "Adverse events")),
            Fact("d", 3.7, "kg", label="weight loss", origin=in_table("8.1.4", "Weight at Week 16")),
            Fact("e", 0.81, label="odds ratio"),
            Fact("f", 0.66, label="odds ratio 95% CI lower"),
            Fact("g", 0.97, label="odds ratio 95% CI upper"),
            Fact("h", 402, label="screened", origin={"file": "8.1.1.csv"}),
        ]
    )
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Subject 07-214 was aged 58 years.", []),
        ("Subject 07-241 was aged 58 years.", ["07-241 -> 07-214"]),
        ("Subject 07-241 withdrew.", ["07-241"]),
        ("Subject 09-350 withdrew.", []),
        ("Grade 3 nausea occurred in 14 subjects.", []),
        ("Grade 2 nausea occurred in 14 subjects.", ["2 -> 3"]),
        ("Weight loss from Week 0 to Week 16 was 3.7 kg.", []),
        ("Weight loss at Week 12 was 3.7 kg.", ["12 -> 16"]),
        ("The odds ratio was 0.81 (95% CI 0.66 to 0.97).", []),
        ("The odds ratio was 0.81 (99% CI 0.66 to 0.97).", ["99 -> 95"]),
        ("Weight loss was 3.7 kg (Table 8.1.4).", []),
        ("Weight loss was 3.7 kg (Tables 8.1.1 and 8.1.4).", []),
        ("Weight loss was 3.7 kg (Table 8.2.1).", ["8.2.1 -> 8.1.4"]),
        ("Weight loss was 3.7 kg (Table 8.9.9).", ["8.9.9 -> 8.1.4"]),
        ("In all, 402 were screened (Table 8.1.4).", ["8.1.4 -> 8.1.1"]),
        ("Weight loss was 3.7 kg (Table 2).", []),
        ("Weight loss was 3.7 kg (Table 5.1.1).\n\nTable 5.1.1 Weight", []),
        ("Adverse events are listed in Table 8.1.4.", []),
    ],
)
def test_labels_and_cited_tables(text, expected):
    assert faults(TRIAL, text) == expected


def test_a_table_gives_its_confidence_level():
    rows = [["Outcome", "Odds ratio (95% CI)"], ["Relapse", "0.81 (0.66, 0.97)"]]
    text = "The odds ratio for relapse was 0.81 (90% CI 0.66 to 0.97)."
    assert faults(GUARD, text, tables=[{"rows": rows}]) == ["90 -> 95"]


def test_a_date_in_a_prompt_loses_to_a_tool_result():
    asked = {"role": "user", "content": "Is my delivery on 4 May 2027?"}
    result = {"role": "tool", "content": '{"delivery_date": "2027-05-06"}'}
    text = "Your delivery is on 4 May 2027."
    assert faults(GUARD, text, messages=[asked]) == []
    assert faults(GUARD, text, messages=[asked, result]) == ["4 May 2027 -> 6 May 2027"]


def test_a_row_keeps_its_own_day():
    data = [
        {"date": "2026-10-08", "shop": "Quay Books", "amount_usd": 312.6},
        {"date": "2026-10-10", "shop": "Mill Bakery", "amount_usd": 14.2},
    ]
    assert GUARD.check("You spent $312.60 at Quay Books on October 8.", data=data).passed
    assert not GUARD.check("You spent $312.60 at Quay Books on October 10.", data=data).passed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The kettle is now due on May 15.", []),
        ("The kettle was first due on May 4.", []),
        ("The kettle is now due on May 4.", ["May 4"]),
        ("The kettle is now due on May 4, 11 days late.", ["May 4"]),
    ],
)
def test_a_former_date_does_not_hold_now(text, expected):
    data = {"parcel": "kettle", "original_due_date": "2026-05-04", "current_due_date": "2026-05-15"}
    assert [finding.text for finding in GUARD.check(text, data=data).findings] == expected
