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
