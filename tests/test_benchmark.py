"""The benchmark's reports are what it says they are."""

from itertools import islice
from pathlib import Path

from numguard_spacy import evaluate


def test_its_reports_are_correct_and_fresh(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    from benchmarking import reports

    stories = list(islice(reports.stories(0, "test"), 20))
    texts = [story.report(at) for at, story in enumerate(stories)]
    assert len(set(texts)) == len(texts)
    for story, text in zip(stories, texts, strict=True):
        report = evaluate(text, story.facts(), reports.phrases(10))
        assert (report.findings, len(report.numbers), len(story.facts()["facts"])) == ((), 34, 20)
        assert abs(reports.count_words(text) - 335) < 20
