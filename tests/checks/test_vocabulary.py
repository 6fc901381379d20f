from pathlib import Path

import pytest

from numguard_spacy import InputError, evaluate
from numguard_spacy.checks.vocabulary import Vocabulary, load_vocabulary

CLEAN = Vocabulary(("well tolerated",), {"nugget": "figure"})
EXAMPLES = sorted(Path(__file__).parents[2].glob("configs/vocabularies/*.yaml"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("v.json", '\ufeff{"banned_phrases": ["well tolerated"], "jargon": {"nugget": "figure"}}'),
        ("v.yaml", "banned_phrases: [well tolerated]\r\njargon:\r\n  nugget: figure\r\n"),
        ("v.YML", "Banned Phrases: well tolerated\nJARGON: {nugget: figure}"),
        ("v.yaml", "name: ours\nbanned-phrases:\n- ' well  tolerated'\n-\njargon:\n- nugget: figure"),
    ],
)
def test_files_as_users_type_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert load_vocabulary(tmp_path / name) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("baned_phrases: [a]", "Did you mean 'banned_phrases'"),
        ("words: [a]", "The keys are banned_phrases and jargon"),
        ("jargon: {a: b}\nJargon: {c: d}", "twice"),
        ("banned_phrases: {a: b}", "list of phrases"),
        ("banned_phrases: [true]", "quotes"),
        ("jargon: nugget", "plain one"),
        ("", "expected banned_phrases"),
    ],
)
def test_a_slip_is_named(tmp_path, text, message):
    (tmp_path / "v.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"v\.yaml: .*{message}"):
        load_vocabulary(tmp_path / "v.yaml")


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_entry_of_the_examples_is_found(path):
    words = load_vocabulary(path)
    for entry in [*words.banned_phrases, *words.jargon]:
        report = evaluate(f"It is {entry}.", banned_phrases=words.banned_phrases, jargon=words.jargon)
        assert [finding.text for finding in report.findings] == [entry]
