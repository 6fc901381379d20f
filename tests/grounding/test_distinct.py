"""The classes of things that are never one another are well formed."""

import re

from numguard_spacy import lexicon

CLASSES = {
    f"{field}.{name}": lexicon.entries(members)
    for field, classes in lexicon.load("distinct").items()
    for name, members in classes.items()
}


def test_members_are_single_words_in_lower_case():
    words = {word for members in CLASSES.values() for member in members for word in member.split("/")}
    assert {word for word in words if not re.fullmatch(r"[^\W_]+", word) or word != word.lower()} == set()


def test_no_class_has_one_member():
    assert [name for name, members in CLASSES.items() if len(set(members)) < 2] == []
