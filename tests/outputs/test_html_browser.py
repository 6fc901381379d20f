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

Orders were 1,320, up 10% from August. We lost 77 parcels. This nugget is our best ever.
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture(scope="module")
def review():
    guard = Guard(FACTS, banned_phrases=["best ever"], jargon={"nugget": "figure"}, required_names=["margin"])
    return Review(guard, Draft(GOOD, "good.md"), Draft(BAD, "bad.md"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. Any other request, a script error or a dialog fails the test."""
    context, surprises = browser.new_context(offline=True), []
    path = tmp_path / "review.html"

    def show(markup):
        path.write_text(markup, encoding="utf-8")
        page = context.new_page()
        page.set_default_timeout(10_000)
        page.on("request", lambda request: request.url == path.as_uri() or surprises.append(request.url))
        page.on("console", lambda message: surprises.append(message.text))
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield show
    context.close()
    assert not surprises


def test_failures_come_first(show, review):
    page = show(review.html)
    assert page.locator("nav .name").all_inner_texts() == ["bad.md", "good.md"]
    page.locator("nav a").last.click()
    expect(page.locator("article").last).to_be_focused()


def test_kinds_differ_by_more_than_colour(show, review):
    marks = show(review.html).locator("#d1 mark")
    kinds = marks.evaluate_all("marks => marks.map(mark => mark.dataset.kind)")
    signs = marks.evaluate_all("marks => marks.map(mark => getComputedStyle(mark, '::after').content)")
    lines = marks.evaluate_all("marks => marks.map(mark => getComputedStyle(mark).borderStyle)")
    assert kinds == ["supported", "derived", "wrong", "jargon", "banned"]
    assert len(set(signs)) == len(set(lines)) == len(kinds)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("1,320", ["Supported", "orders", "2026-09", "4,711", "ledger", SQL]),
        ("10%", ["Derived", "÷", "2026-08", "2026-09"]),
        ("77", ["Wrong", "No fact supports 77"]),
        ("nugget", ["Jargon", "figure"]),
    ],
)
def test_selecting_shows_the_evidence(show, review, text, shown):
    page = show(review.html)
    page.locator("mark", has_text=text).click()
    panel = page.locator("#panel").inner_text()
    assert [part for part in shown if part not in panel] == []


def test_the_keyboard_reaches_every_mark_and_finding(show, review):
    page = show(review.html)

    def after(key):
        page.keyboard.press(key)
        return page.locator("#panel").inner_text()

    assert "margin" in after("n")  # a finding with no place
    assert "No fact supports 77" in after("n")
    assert "Derived" in after("Shift+Tab")
    assert "No fact supports 77" in after("n")
    assert "Jargon" in after("Tab")
    assert "Banned" in after("n")
    assert "Jargon" in after("p")
    assert "Select a highlight" in after("Escape")
    assert "Jargon" in after("Enter")
    page.locator(".findings a").last.focus()
    assert "Banned" in after("Enter")


def test_print_has_the_evidence_and_the_sign_off(show, review):
    page = show(review.html)
    digest = page.locator(".digests dd").first.inner_text()
    sheets = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf())]
    printed = " ".join(" ".join(sheets).split())
    assert [part for part in ["ledger", "FROM orders", "÷", "Signature", digest] if part not in printed] == []
    assert "Select a highlight" not in printed
    assert "good.md" in sheets[-1]
    assert "bad.md" not in sheets[-1]


def test_a_phone_needs_no_sideways_scrolling(show, review):
    page = show(review.html)
    page.set_viewport_size({"width": 375, "height": 700})
    page.locator("mark").first.click()
    expect(page.locator("#panel")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_markup_stays_text(show):
    markup = "\"'></title></script><img src=x onerror=alert()><script>alert()</script>{{x}}{text}"
    fact = Fact(markup, 120, label=markup, about={markup: markup}, source_ids=[markup], query=markup)
    guard = Guard([fact], jargon={"nugget": markup})
    page = show(Review(guard, Draft(f"There were 120. A nugget.\n\n{markup}\n\n# {markup}", markup)).html)
    page.locator("mark").first.click()
    assert page.locator("#panel").inner_text().count(markup[:-11]) == 6
    assert page.locator(".entities").inner_text().count(markup) == 2
    assert page.title() == f"Figure review: {markup}"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_the_policy_allows_no_source_but_the_page_itself(show, review):
    policy = show(review.html).locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


def test_the_notebook_view_works_in_its_frame(show, review):
    frame = show(f'<meta charset="utf-8">{review._repr_html_()}').frame_locator("iframe")
    frame.locator(".findings a").last.click()
    expect(frame.locator("#panel")).to_contain_text("Banned phrase")
