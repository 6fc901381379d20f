"""A pause leaves the collector as it found it."""

import gc

import pytest

from numguard_spacy.facts.collector import without_collection


def test_an_error_ends_the_pause():
    with pytest.raises(KeyError), without_collection():
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()


def test_an_inner_pause_does_not_end_an_outer_one():
    with without_collection():
        with without_collection():
            pass
        assert not gc.isenabled()
    assert gc.isenabled()


def test_very_many_new_objects_are_spared_the_young_generations():
    if gc.get_freeze_count():
        pytest.skip("a run of the command line has frozen objects in this process")
    with without_collection():
        kept = [[] for _ in range(600_000)]
        before = gc.get_stats()[0]["collections"]
    assert kept and gc.get_stats()[0]["collections"] == before and not gc.get_freeze_count()
