"""The review page in headless Chromium."""

import shutil

import pypdfium2
import pytest
from playwright.sync_api import expect, sync_playwright

from numguard_spacy import Draft, Fact, Guard
from numguard_spacy.outputs.html import Review

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(
    BROWSER is None, reason="no Chromium on PATH, so the page is not tried in a browser"
)

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
SQL = "SELECT count(*) FROM orders WHERE total > 0"
FACTS = [
    Fact("now", 1320, label="orders", period="2026-09", sample_size=4711, source_ids=["ledger"], query=SQL),
    Fact("before", 1200, label="orders", period="2026-08"),
    Fact("margin", 41.7, "%", label="margin"),
]
GOOD = "Margin was 41.7%."
BAD = """# Report for September 2026

Orders were 1,320, up 10% from August.

We lost 77 parcels. This nugget is our best ever. Margin was 47.1%.
"""
WORDS = {"banned_phrases": ["best ever"], "jargon": {"nugget": "figure"}}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=[*QUIET, "--disable-smooth-scrolling"])


@pytest.fixture(scope="module")
def review():
    return Review(Guard(FACTS, **WORDS), Draft(GOOD, "good.md"), Draft(BAD, "bad.md"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. Any other request, a script error or a dialog fails the test."""
    context, surprises = browser.new_context(offline=True), []
    path = tmp_path / "review.html"

    def show(markup):
        path.write_text(markup, encoding="utf-8")
        page = context.new_page()
        page.set_default_timeout(10_000)
        page.on("request", lambda it: it.url.startswith(path.as_uri()) or surprises.append(it.url))
        page.on("console", lambda message: surprises.append(message.text))
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield show
    context.close()
    assert not surprises


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.locator("aside").inner_text()


def decide(page, choice, reason="Agreed", by="Q. C."):
    page.get_by_label("Reason").fill(reason)
    page.get_by_label("Your name").fill(by)
    page.locator(".decide").get_by_role("button", name=choice).click()


def saved(page, path):
    with page.expect_download() as download:
        page.locator("#save").click()
    download.value.save_as(path)
    return path


def printed(page):
    sheets = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    return [" ".join(sheet.get_textpage().get_text_bounded().split()) for sheet in sheets]


def test_failures_and_contradictions_come_first(show, review):
    page = show(review.html)
    assert page.locator("nav .name").all_inner_texts() == ["bad.md", "good.md"]
    assert page.locator(".findings .chip").all_inner_texts() == ["47.1%", "77", "best ever", "nugget"]
    page.locator(".drafts > li > a").last.click()
    expect(page.locator("article").last).to_be_focused()
    expect(page.locator("#current")).to_have_text("good.md")


def test_kinds_differ_by_more_than_colour(show, review):
    marks = show(review.html).locator("#d1 mark")
    kinds = marks.evaluate_all("marks => marks.map(mark => mark.dataset.kind)")
    signs = marks.evaluate_all("marks => marks.map(mark => getComputedStyle(mark, '::after').content)")
    lines = marks.evaluate_all("marks => marks.map(mark => getComputedStyle(mark).borderStyle)")
    assert kinds == ["supported", "derived", "unverified", "jargon", "banned", "contradicted"]
    assert len(set(signs)) == len(set(lines)) == len(kinds)


def test_selecting_shows_the_evidence_once(show, review):
    page = show(review.html)
    for text, shown in [
        ("1,320", ["Supported", "orders, 2026-09", "4,711", "ledger", SQL]),
        ("10%", ["Derived", "÷", "2026-08", "2026-09"]),
        ("47.1%", ["Contradicted", "Suggested: 41.7%"]),
        ("nugget", ["Jargon", "figure"]),
    ]:
        page.locator("#d1 mark", has_text=text).click()
        panel, facts = after(page), page.locator("#panel .fact").all_inner_texts()
        assert [part for part in shown if part not in panel] == []
        assert len(facts) == len(set(facts))


def test_a_source_table_is_shown_once_with_its_cells_marked(show):
    rows = [["", "2025", "2026"], ["Revenue", "1,107", "1,204"], ["Costs", "803", "866"]]
    page = show(Review(Guard(), Draft("Costs were 803 in 2026.", tables=[{"rows": rows}])).html)
    page.locator("mark").click()
    assert page.locator("#panel [aria-current]").all_inner_texts() == ["866"]
    assert page.locator("#panel .noted").all_inner_texts() == ["803"]
    assert after(page).count("1,107") == 1


def test_the_keyboard_reaches_every_mark_and_finding(show, review):
    page = show(review.html)
    assert "Finding 1 of 4" in after(page, "n")
    assert "Unverified" in after(page, "n")
    assert "Derived" in after(page, "Shift+Tab")
    assert "Finding 4 of 4" in after(page, "p")
    assert "Select a highlight" in after(page, "Escape")
    assert "Jargon" in after(page, "Enter")
    expect(page.locator("#panel")).to_be_focused()
    after(page, "Escape")
    expect(page.locator("mark", has_text="nugget")).to_be_focused()


def test_the_panel_scrolls_by_keyboard_and_opens_at_its_top(show, review):
    page = show(review.html)
    page.set_viewport_size({"width": 1200, "height": 320})
    page.locator("mark", has_text="10%").click()
    after(page, "Enter", "End")
    expect(page.locator("#panel")).not_to_have_js_property("scrollTop", 0)
    expect(page.locator("#panel .fact").last).to_be_in_viewport()
    page.locator("mark", has_text="1,320").click()
    expect(page.locator("#panel")).to_have_js_property("scrollTop", 0)


def test_a_finding_has_an_address(show, review):
    page = show(review.html)
    after(page, "n", "n")
    assert page.url.partition("#")[2] == next(it.id for it in review.reports[1].findings if it.text == "77")
    page.reload()
    expect(page.locator("#position")).to_have_text("Finding 2 of 4")


def test_filters_and_search(show, review):
    page = show(review.html)

    def seen():
        return [page.locator(f"{it}:visible").all_inner_texts() for it in ("nav .name", "mark")]

    page.get_by_label("Findings only").check()
    assert seen() == [["bad.md"], ["77", "nugget", "best ever", "47.1%"]]
    page.get_by_label("Findings only").uncheck()
    page.get_by_role("searchbox").fill("Ledger")
    assert seen() == [["bad.md"], ["1,320", "10%"]]
    page.get_by_role("searchbox").fill("was 41.7")
    assert "good.md" in seen()[0]
    page.get_by_label("Failed drafts only").check()
    assert "good.md" not in seen()[0]


def test_decisions_survive_a_reload_that_finds_the_storage_empty(show, review):
    page = show(review.html)
    after(page, "n")
    decide(page, "Accept")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator("#progress")).to_have_text("1 of 4 decided")


def test_decisions_survive_a_reload_and_pass_the_draft(show, review, tmp_path):
    page = show(review.html)
    after(page, "n")
    for missing in ({"reason": " "}, {"by": ""}):
        decide(page, "Accept", **missing)
    expect(page.locator("#progress")).to_have_text("0 of 4 decided")
    decide(page, "Reject", reason="")
    for _ in range(3):
        after(page, "n", "a", "o", "k", "Enter")
    expect(page.locator("#progress")).to_contain_text("4 of 4 decided")
    page.reload()
    expect(page.locator("#d1 .standing")).to_have_text(
        "Findings: 3 accepted, 1 rejected, 0 open. Decided by Q. C."
    )
    guard = Guard(FACTS, **WORDS, decisions=saved(page, tmp_path / "first.jsonl"))
    assert [(it.text, it.decision["decision"]) for it in guard.check(BAD).errors] == [("47.1%", "reject")]

    page.evaluate("localStorage.clear()")
    page = show(Review(guard, BAD).html)
    assert "Rejected by Q. C." in after(page, "n")
    decide(page, "Accept")
    assert Guard(FACTS, **WORDS, decisions=saved(page, tmp_path / "second.jsonl")).check(BAD).passed
    page.get_by_role("button", name="Undo").click()
    assert "Rejected by Q. C." in after(page)


def test_an_alias_is_saved_for_the_next_report(show, tmp_path):
    def facts(revenue):
        return [Fact("revenue", revenue, "USD", label="revenue"), Fact("costs", 61200, "USD", label="costs")]

    page = show(Review(Guard(facts(81234)), "The till roll was $81,234.").html)
    after(page, "n")
    page.get_by_label("Always read").check()
    decide(page, "Accept")
    guard = Guard(facts(90417), decisions=saved(page, tmp_path / "decisions.jsonl"))
    assert guard.check("The till roll was $90,417.").passed


def test_print_has_the_evidence_and_the_sign_off(show, review):
    page = show(review.html)
    digest = page.locator(".digests dd").first.inner_text()
    page.get_by_label("Findings only").check()
    sheets = printed(page)
    whole = " ".join(sheets)
    assert [it for it in ["from August", "FROM orders", "÷", "Signature", digest] if it not in whole] == []
    assert "Select a highlight" not in whole
    assert "good.md" in sheets[-1]
    assert "bad.md" not in sheets[-1]


@pytest.mark.parametrize(("choice", "has_text"), [("This draft", True), ("Its findings only", False)])
def test_one_draft_is_printed(show, review, choice, has_text):
    page = show(review.html)
    page.evaluate("window.print = () => {}; 0")  # the PDF below takes the dialog's place
    page.get_by_text("Print", exact=True).click()
    page.get_by_role("button", name=choice).click()
    whole = " ".join(printed(page))
    assert ("from August" in whole, "77 parcels" in whole, "good.md" in whole) == (has_text, True, False)


def test_a_wide_table_is_printed_whole(show):
    head, row = (
        " | ".join(form.format(at) for at in "ABCDEFGHIJKLM") for form in ("Region{}", "$1,234,567.89")
    )
    page = show(Review(Guard(), f"| {head} |\n|{' --- |' * 13}\n| {row} |").html)
    sheet = next(it for it in printed(page) if "RegionA" in it)
    assert "RegionM" in sheet
    assert sheet.count("$1,234,567.89") == 13


def test_on_a_phone_the_sheet_closes_and_does_not_hide_its_number(show, review):
    page = show(review.html)
    page.set_viewport_size({"width": 375, "height": 700})
    mark = page.locator("mark", has_text="47.1%")
    mark.click()
    assert 0 < mark.bounding_box()["y"] < page.locator("aside").bounding_box()["y"] - 20
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_label("Close").click()
    expect(page.locator("#panel")).to_be_hidden()


def test_markup_stays_text(show):
    markup = "\"'></title></script><img src=x onerror=alert()><script>alert()</script>{{x}}{text}"
    fact = Fact(markup, 120, source_ids=[markup], query=markup)
    draft = Draft(f"There were 120. A nugget.\n\n{markup}\n\n# {markup}", markup)
    id = Guard([fact], jargon={"nugget": markup}).check(draft).findings[0].id
    decision = {"id": id, "decision": "accept", "reason": markup}
    page = show(Review(Guard([fact], jargon={"nugget": markup}, decisions=[decision]), draft).html)
    page.locator("mark").first.click()
    assert after(page).count(markup) == 3
    assert f"Accepted: {markup}" in after(page, "n")
    assert page.locator(".entities").inner_text().count(markup) == 2
    assert page.title() == f"Figure review: {markup}"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_the_policy_allows_no_source_but_the_page_itself(show, review):
    policy = show(review.html).locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


def test_the_notebook_view_works_in_its_frame(show, review):
    frame = show(f'<meta charset="utf-8">{review._repr_html_()}').frame_locator("iframe")
    frame.locator(".findings a").last.click()
    decide(frame, "Accept")
    expect(frame.locator("#panel")).to_contain_text("Accepted by Q. C.")
