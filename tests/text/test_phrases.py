import pytest
from hypothesis import given
from hypothesis import strategies as st

from numguard_spacy.text.layout import Layout
from numguard_spacy.text.phrases import Phrases, occurrences
from numguard_spacy.text.plain import Plain


def found(phrases, text):
    plain = Plain(text)
    matches = occurrences(Phrases(phrases).find(plain, Layout(plain.text)))
    return [text[slice(*plain.to_source(start, end))] for start, end, _ in matches]


@pytest.mark.parametrize(
    ("phrase", "written"),
    [
        ("well tolerated", "Well Tolerated"),
        ("well tolerated", "well-tolerated"),
        ("well tolerated", "well\u2011tolerated"),
        ("well tolerated", "well–tolerated"),
        ("well tolerated", "well\ntolerated"),
        ("well tolerated", "well-\r\n  tolerated"),
        ("well tolerated", "well\n> tolerated"),
        ("well tolerated", "well  tolerated"),
        ("well tolerated", "well\u00a0tolerated"),
        ("well tolerated", "well** _tolerated"),
        ("well tolerated", "well&nbsp;tolerated"),
        ("well tolerated", "we\u200bll tole\u00adrated"),
        ("well tolerated", "well\u200btolerated"),
        ("well tolerated", "well toler-\nated"),
        ("well tolerated", "ｗｅｌｌ tolerated"),
        ("Well-Tolerated", "well tolerated"),
        ("non-inferior", "noninferior"),
        ("breakthrough", "break-through"),
        ("nugget", "Nuggets"),
        ("side effects", "side effect"),
        ("therapy", "therapies"),
        ("bias", "biases"),
        ("meta-analysis", "meta analyses"),
        ("criteria", "criterion"),
        ("KPI", "KPIs"),
        ("100% safe", "100 % safe"),
        ("R&D", "r&d"),
        ("doctor's choice", "doctor’s choice"),
        ("café society", "CAFE\u0301 society"),
        ("significant", "signiﬁcant"),
        ("чудо", "Чудо"),
        ("→", "→"),
        ("U.S. approved", "U.S. approved"),
    ],
)
def test_sees_through_spelling(phrase, written):
    assert found([phrase], f"So it was {written} in the end.") == [written]


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("cure", "The vault is secure, and the ham is cured."),
        ("run", "Call Job.run or run_all."),
        ("can", "We can't say."),
        ("new", "That is the news."),
        ("a part", "They stood apart."),
        ("well tolerated", "All went well. Tolerated doses were low."),
        ("well tolerated", "All went well, tolerated or not."),
        ("well tolerated", "All went well - tolerated doses were low."),
        ("well tolerated", "All went well\n\ntolerated doses were low."),
        ("well tolerated", "- went well\n- tolerated doses"),
        ("well tolerated", "| well | tolerated |\n|---|---|"),
        ("", "Anything at all."),
    ],
)
def test_never_matches_inside_a_word_or_across_sentences(phrase, text):
    assert found([phrase], text) == []


@pytest.mark.parametrize("text", ["a cure¹ now", "a cure™ now", "a cure's cost", "a 'cure'", "Done.Cure it"])
def test_marks_beside_a_word_do_not_hide_it(text):
    assert [match.lower() for match in found(["cure"], text)] == ["cure"]


def test_overlapping_entries_are_one_occurrence():
    phrases = ["very safe", "safe", "SAFE", "safe and sound"]
    assert found(phrases, "It is very safe and sound. Safe!") == ["very safe and sound", "Safe"]


WORDS = st.sampled_from(["box", "boxes", "é", "naïve", "co", "op", "coop", "5", "%", "x.y", "Straße", "a_b"])
TEXTS = st.lists(st.tuples(WORDS, st.sampled_from([" ", "-", "-\n", "\u200b", ". ", ""])), max_size=6)


@given(st.lists(TEXTS, min_size=1, max_size=2), TEXTS)
def test_the_quick_screen_hides_no_match(phrases, text):
    def joined(pairs):
        return "".join(word + gap for word, gap in pairs)

    matcher, plain = Phrases(joined(phrase[:2]) for phrase in phrases), Plain(joined(text))
    screened = matcher.find(plain, Layout(plain.text))
    matcher._can_screen = False
    assert screened == matcher.find(plain, Layout(plain.text))
