import pytest

from numguard_spacy import Fact, FactSet, Guard

FACTS = FactSet(
    [
        Fact("ferry", 4.6, label="satisfaction", about={"route": "Ferry"}, sample_size=18),
        Fact("tram", 3.9, label="satisfaction", about={"route": "Tram"}, sample_size=240),
    ],
    context_values=[12],
)


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("Tram satisfaction was 3.9 (n = 240).", []),
        ("Tram satisfaction was 3.9 (n = 18).", ["18"]),
        ("Tram satisfaction was 3.9 among 240 riders.", []),
        ("Tram satisfaction was 240.", ["240"]),
        ("Ferry satisfaction was 4.6 (preliminary, n = 18).", []),
        ("Ferry satisfaction was a preliminary 4.6. That rests on fewer than 30 responses.", []),
        ("Tram satisfaction was 3.9, from fewer than 30 responses.", ["30"]),
        ("The Tram figure is based on 240 responses.", []),
        ("| Route | Satisfaction | n |\n|-|-|-|\n| Tram | 3.9 | 240 |", []),
        ("The survey ran at 12 stops.", []),
        ("The survey ran at more than 12 stops.", []),
        ("The survey cost $12.", ["$12"]),
    ],
)
def test_sample_sizes_and_context_values(text, faults):
    assert [finding.text for finding in Guard(FACTS).check(text).findings] == faults


@pytest.mark.parametrize(
    ("text", "is_supported"),
    [
        ("There are two routes:\n\n- By the coast\n- Over the pass", True),
        ("There are three routes:\n\n- By the coast\n- Over the pass", False),
        ("There are two routes:\n\n| Route | Way |\n|-|-|\n| Coast | flat |\n| Pass | steep |", True),
        ("There are two routes. Take care:\n\n- By the coast\n- Over the pass", False),
    ],
)
def test_a_count_of_the_list_that_follows(text, is_supported):
    assert Guard().check(text, sources=["One route follows the coast."]).passed is is_supported
