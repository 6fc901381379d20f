"""`--annotate`. A file is shown as text: [commented], {-deleted-} and {+inserted+}."""

from copy import deepcopy
from io import BytesIO
from zipfile import ZipFile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from numguard_spacy import FactSet, InputError
from numguard_spacy.batch import Result
from numguard_spacy.outputs.word import annotate_all
from numguard_spacy.outputs.word.annotating import annotate
from numguard_spacy.readers import read_draft
from numguard_spacy.report import Finding, Report

THEIRS = 'w:id="1" w:author="Editor" w:date="2027-01-01T00:00:00Z"'
SHOWN = {
    "commentRangeStart": ("[", ""),
    "commentRangeEnd": ("]", ""),
    "del": ("{-", "-}"),
    "ins": ("{+", "+}"),
}
SHOWN |= {"tab": ("\t", ""), "noBreakHyphen": ("-", "")}


def run(text, bold=False):
    return f'<w:r>{"<w:rPr><w:b/></w:rPr>" * bold}<w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(path, *paragraphs, change=lambda document: None):
    document = docx.Document()
    for paragraph in paragraphs:
        document.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w')}>{paragraph}</w:p>"))
    change(document)
    path.parent.mkdir(exist_ok=True)
    document.save(path)
    return path


def finding(draft, text, suggestion=None, **more):
    start = draft.text.index(text)
    return Finding("c", f"On {text}", "ERROR", start, start + len(text), None, None, text, suggestion, **more)


def annotated(path, *faults):
    draft = read_draft(path)
    return annotate(path.read_bytes(), draft, [finding(draft, *fault) for fault in faults])


def part(data, name="word/document.xml"):
    return etree.fromstring(ZipFile(BytesIO(data)).read(name))


def shown(element):
    opening, closing = SHOWN.get(etree.QName(element).localname, ("", ""))
    return (
        opening
        + (element.text or "").strip("\n") * (len(element) == 0)
        + "".join(map(shown, element))
        + closing
    )


def comments(data):
    return [comment.text for comment in docx.Document(BytesIO(data)).comments]


def rejected(root):
    """Each character with its format, once our changes are rejected."""
    root = deepcopy(root)
    for insertion in root.findall(f".//{qn('w:ins')}[@{qn('w:author')}='numguard-spacy']"):
        insertion.getparent().remove(insertion)
    texts = root.iter(qn("w:t"), qn("w:delText"))
    return [
        (letter, text.getparent().find(qn("w:rPr")) is None) for text in texts for letter in text.text or ""
    ]


@pytest.mark.parametrize(
    ("paragraph", "faults", "expected"),
    [
        (run("We sold 977 kites."), [("977",)], "We sold [977] kites."),
        (run("We sold 977 kites."), [("977", "412")], "We sold [{-977-}{+412+}] kites."),
        (run("Sold: 9") + run("77 now", True), [("977", "412")], "Sold: [{-9-}{-77-}{+412+}] now"),
        (run("5 of 8"), [("5", "6"), ("8", "9")], "[{-5-}{+6+}] of [{-8-}{+9+}]"),
        (run("A deep  dive."), [("deep dive", "study")], "A [{-deep-}{-  -}{-dive-}{+study+}]."),
        (
            run("It rose 5% then."),
            [("rose 5%", "fell 5%"), ("5%", "6%")],
            "It [{-rose -}[{-5%-}]{+fell 5%+}] then.",
        ),
        (
            "<w:r><w:t>Sold</w:t><w:tab/><w:t>977</w:t><w:tab/></w:r>",
            [("977", "4")],
            "Sold\t[{-977-}{+4+}]\t",
        ),
        (f"<w:ins {THEIRS}>{run('a 977 b')}</w:ins>", [("977", "4")], "{+a [{-977-}+}{+4+}]{+ b+}"),
        (f'<w:hyperlink w:anchor="x">{run("see 977")}</w:hyperlink>', [("977",)], "see [977]"),
        (run("A | 977 &lt;b&gt; 5"), [("977", "<4 & \x00")], "A | [{-977-}{+<4 & \\x00+}] <b> 5"),
    ],
)
def test_comments_and_changes_are_on_the_exact_words(tmp_path, paragraph, faults, expected):
    path = word_file(tmp_path / "r.docx", paragraph)
    data = annotated(path, *faults)
    assert shown(part(data)).replace("-}{-", "") == expected.replace("-}{-", "")
    assert rejected(part(data)) == rejected(part(path.read_bytes()))
    assert len(comments(data)) == len(faults)


@settings(max_examples=25, deadline=None)
@given(st.data())
def test_rejecting_the_changes_gives_back_the_text_and_its_format(tmp_path_factory, data):
    pieces = data.draw(st.lists(st.text("ab1 ", min_size=1, max_size=6), max_size=5))
    runs = "".join(run(piece, at % 2) for at, piece in enumerate(["So ", *pieces, "."]))
    path = word_file(tmp_path_factory.mktemp("word") / "r.docx", runs)
    draft = read_draft(path)
    offsets = st.integers(0, len(draft.text.strip()))
    spans = data.draw(
        st.lists(st.lists(offsets, min_size=2, max_size=2, unique=True).map(sorted), min_size=1, max_size=4)
    )
    findings = [Finding("c", "m", "ERROR", a, b, text=draft.text[a:b], suggestion="x") for a, b in spans]
    root = part(annotate(path.read_bytes(), draft, findings))
    assert rejected(root) == rejected(part(path.read_bytes()))
    ids = [it.get(qn("w:id")) for it in root.iter(qn("w:ins"), qn("w:del"), qn("w:commentRangeStart"))]
    assert len(ids) == len(set(ids)) >= len(findings)


def test_other_comments_and_parts_are_as_they_were(tmp_path):
    def comment(document):
        document.add_comment(document.paragraphs[0].runs, "Please check", "Editor")

    path = word_file(tmp_path / "r.docx", run("We sold 977 kites."), change=comment)
    data = annotated(path, ("977",))
    assert shown(part(data)) == "[We sold [977] kites.]"
    assert comments(data) == ["Please check", "Needs attention: On 977"]
    before, after = ZipFile(path), ZipFile(BytesIO(data))
    assert before.namelist() == after.namelist()
    changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert sorted(changed) == ["word/comments.xml", "word/document.xml"]


def test_a_finding_where_word_allows_no_comment_is_named_on_the_body(tmp_path):
    def head(document):
        document.sections[0].header.paragraphs[0].text = "Kites sold: 977"

    path = word_file(tmp_path / "r.docx", run("First."), run("Last."), change=head)
    data = annotated(path, ("977", "412"))
    assert shown(part(data)) == "[First.]Last."
    assert comments(data)[0].startswith("In page header: Kites sold: 977")
    assert shown(part(data, "word/header1.xml")) == "Kites sold: {-977-}{+412+}"


def test_a_footnotes_finding_is_on_its_mark(tmp_path):
    def note(document):
        body = f'<w:footnote w:id="2"><w:p>{run("Sold: 977")}</w:p></w:footnote>'
        notes = f"<w:footnotes {nsdecls('w')}>{body}</w:footnotes>".encode()
        added = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes, document.part.package)
        document.part.relate_to(added, RELATIONSHIP_TYPE.FOOTNOTES)

    paragraph = run("Kites.") + '<w:r><w:footnoteReference w:id="2"/></w:r>' + run(" More.")
    data = annotated(word_file(tmp_path / "r.docx", paragraph, change=note), ("977", "412"))
    assert shown(part(data)) == "Kites.[] More."
    assert shown(part(data, "word/footnotes.xml")) == "Sold: {-977-}{+412+}"


def test_an_accepted_finding_is_not_changed_and_one_with_no_place_opens_the_file(tmp_path):
    path = word_file(tmp_path / "r.docx", run("First."), run("We sold 977."))
    draft = read_draft(path)
    accepted = finding(draft, "977", "412", decision={"decision": "accept", "reason": "Agreed"})
    data = annotate(path.read_bytes(), draft, [accepted, Finding("c", "Margin is missing")])
    assert shown(part(data)) == "[First.]We sold [977]."
    assert comments(data)[0].endswith("Accepted: Agreed")


def annotate_files(folder, *paths):
    results = [Result(read_draft(path), Report(), FactSet()) for path in paths]
    annotate_all(folder, results, print)


def test_drafts_of_one_name_keep_their_folders(tmp_path):
    paths = [word_file(tmp_path / folder / "r.docx", run(folder)) for folder in "ab"]
    for _ in range(2):
        annotate_files(tmp_path / "out", *paths)
    assert [read_draft(tmp_path / "out" / it / "r.docx").text.strip() for it in "ab"] == ["a", "b"]


def test_neither_a_draft_nor_a_copy_with_a_persons_work_is_overwritten(tmp_path):
    path = word_file(tmp_path / "r.docx", run("Text."))
    annotate_files(tmp_path / "out", path)
    copy = tmp_path / "out" / "r.docx"
    with pytest.raises(InputError, match="would overwrite"):
        annotate_files(tmp_path / "out", copy)
    docx.Document(copy).save(copy)
    for folder in (tmp_path, tmp_path / "out"):
        with pytest.raises(InputError, match="would overwrite"):
            annotate_files(folder, path)
