// Search, "failed drafts only" and "findings only". They hide drafts, findings and blocks of text.
const BLOCKS = ".entities :is(p, li, tr, pre, blockquote, h3, h4, h5, h6)";
const MOST_HIGHLIGHTS = 2000; // a search for one letter must not stall the page
const searchTexts = new WeakMap();

const folded = (text) => text.toLowerCase().replace(/\s+/g, " ");

// What a search finds in a mark: its findings, its formula and its facts with their origins.
function evidenceText(id) {
  const row = byId(`${id}-evidence`);
  const cards = all("[data-card]", row).map((line) => byId(line.dataset.card));
  return [row, ...cards].map((element) => element.textContent).join(" ");
}

function searchText(element) {
  if (!searchTexts.has(element)) {
    const marks = element.dataset.mark ? [element] : all("mark", element);
    const evidence = marks.map((mark) => evidenceText(mark.dataset.mark));
    searchTexts.set(element, folded([element.textContent, element.dataset.id, ...evidence].join(" ")));
  }
  return searchTexts.get(element);
}

// Hides the blocks that are not wanted, and keeps the heading and the header row above one that is.
function filterBlocks(article, isWanted) {
  const blocks = all(BLOCKS, article);
  const kept = new Set();
  let heading = null;
  for (const block of blocks) {
    if (/^H\d/.test(block.tagName)) heading = block;
    if (isWanted(block)) kept.add(block).add(heading);
  }
  for (const table of all(".entities table", article)) {
    const isKept = [...table.rows].some((row) => kept.has(row));
    if (isKept) all("tr:has(th)", table).forEach((row) => kept.add(row));
  }
  for (const block of blocks) block.hidden = !kept.has(block);
  return kept.size > 0;
}

function applyFilters() {
  const query = folded(byId("search").value).trim();
  const findingsOnly = byId("findings-only").checked;
  for (const article of all("article")) {
    const entry = byId(`${article.id}-entry`);
    const isNamed = folded(article.querySelector("h2").textContent).includes(query);
    const matches = (element) => isNamed || searchText(element).includes(query);
    const hasText = filterBlocks(
      article,
      (block) => (!findingsOnly || block.querySelector("[data-finding]")) && matches(block),
    );
    const links = all(".findings a", entry);
    for (const link of links) link.parentElement.hidden = !matches(link);
    const hasAny = hasText || links.some((link) => !link.parentElement.hidden) || (isNamed && !findingsOnly);
    entry.hidden = !hasAny || (byId("failed-only")?.checked && !("failed" in entry.dataset));
  }
  document.body.classList.toggle("searching", query !== "");
}

function highlightMatches(article) {
  const query = folded(byId("search").value).trim();
  const ranges = [];
  const walker = query && article && document.createTreeWalker(article.querySelector(".entities"), NodeFilter.SHOW_TEXT);
  while (walker && walker.nextNode() && ranges.length < MOST_HIGHLIGHTS) {
    const node = walker.currentNode;
    const text = node.data.toLowerCase();
    for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + query.length)) {
      ranges.push(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + query.length }));
    }
  }
  CSS.highlights?.set("search", new Highlight(...ranges));
}
