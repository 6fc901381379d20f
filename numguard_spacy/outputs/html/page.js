// One draft is shown at a time, and the panel holds a copy of the selected mark's evidence.
const panel = byId("panel");
const hint = panel.firstElementChild;
const onPhone = matchMedia("(max-width: 760px)");
let draft = null; // the article
let selected = null; // the id of a mark
let finding = null; // its link in the list

const draftOf = (markId) => byId(markId.split("-")[0]);
const shownFindings = () => findings.filter((link) => !link.closest("[hidden]"));

function copy(element) {
  const clone = element.cloneNode(true);
  clone.removeAttribute("id");
  return clone;
}

function block(className, nodes) {
  const element = document.createElement("div");
  element.className = className;
  element.append(...nodes);
  return element;
}

function showDraft(article) {
  if (article === draft) return;
  for (const element of all(".current")) element.classList.remove("current");
  draft = article;
  for (const element of article ? [article, byId(`${article.id}-entry`)] : []) element.classList.add("current");
  byId("current").textContent = article?.querySelector("h2").textContent ?? "";
  byId("nothing").hidden = Boolean(article) || !document.querySelector("article");
  highlightMatches(article);
  scrollTo(0, 0);
}

// Source tables travel as data, because thousands of them as elements would slow the page's opening.
function sourceTable(title, letters, headerRows, rows, marked, noted) {
  const table = document.createElement("table");
  [["", ...letters], ...rows].forEach((texts, at) => {
    const row = table.insertRow();
    texts.forEach((text, column) => {
      const cell = row.appendChild(document.createElement(at && at <= headerRows && column ? "th" : "td"));
      cell.textContent = text;
      const address = letters[column - 1] + texts[0];
      if (marked.includes(address)) cell.setAttribute("aria-current", "true");
      else if (noted.includes(address)) cell.className = "noted";
    });
  });
  return block("source", [block("origin", [title]), block("scroll", [table])]);
}

function evidenceOf(id) {
  const [place, claim, status, why] = [...byId(`${id}-evidence`).cells].map((cell) =>
    block(cell.className, copy(cell).childNodes),
  );
  for (const uses of all(".uses", why)) {
    for (const line of all("[data-card]", uses)) line.replaceWith(copy(byId(line.dataset.card)));
    const tables = uses.dataset.tables.split(" ").filter(Boolean);
    uses.append(...tables.map((table) => sourceTable(...JSON.parse(draftOf(id).dataset.tables)[table])));
  }
  const fault = all(".fault", why).find((each) => each.dataset.id && each.dataset.id === finding?.dataset.id);
  fault?.classList.add("active");
  return [block("heading", [claim, status]), place, why, ...(fault ? [decisionForm(fault.dataset)] : [])];
}

function select(id, link = findings.find((each) => each.dataset.mark === id)) {
  for (const element of all(".selected")) element.classList.remove("selected");
  [selected, finding] = [id, link ?? null];
  document.body.classList.toggle("selecting", id !== null);
  if (id !== null) showDraft(draftOf(id));
  for (const element of [byId(id), finding]) element?.classList.add("selected");
  panel.replaceChildren(...(id === null ? [hint] : evidenceOf(id)));
  panel.scrollTop = 0;
  for (const cell of all("[aria-current]", panel).reverse()) {
    const frame = cell.closest(".scroll");
    frame.scrollLeft = cell.offsetLeft + cell.offsetWidth - frame.clientWidth + 24;
  }
  showPosition();
  if (finding && !onPhone.matches) finding.scrollIntoView({ block: "nearest" });
  if (onPhone.matches) byId(id)?.scrollIntoView({ block: "nearest", inline: "nearest" }); // clear of the sheet
  if (draft) setAddress(finding?.hash ?? `#${id ?? draft.id}`);
}

function showPosition() {
  const shown = shownFindings();
  const total = `${shown.length} finding${shown.length === 1 ? "" : "s"}`;
  const at = shown.indexOf(finding);
  byId("position").textContent = at < 0 ? total : `Finding ${at + 1} of ${shown.length}`;
  byId("next").disabled = byId("previous").disabled = !shown.length;
}

function setAddress(hash) {
  try {
    history.replaceState(history.state, "", hash);
  } catch {} // a notebook's frame has no address of its own
}

function goTo(id, link) {
  select(id, link);
  const target = byId(id) ?? draft;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: byId(id) ? "center" : "start" });
}

function goToAddress(hash) {
  const link = findings.find((each) => each.hash === hash);
  const target = byId(hash.slice(1));
  if (link) return goTo(link.dataset.mark, link);
  if (target?.matches("mark")) return goTo(target.id);
  if (target?.matches("article")) {
    showDraft(target);
    select(null);
  }
  target?.focus({ preventScroll: true });
  target?.scrollIntoView();
}

// Goes through the list, round at its ends. From anywhere else it starts at the current draft.
function step(by) {
  const shown = shownFindings();
  if (!shown.length) return;
  const isAhead = (link) =>
    !(draft?.compareDocumentPosition(draftOf(link.dataset.mark)) & Node.DOCUMENT_POSITION_PRECEDING);
  const at = shown.indexOf(finding);
  const link = shown.at(at >= 0 ? (at + by) % shown.length : Math.max(0, shown.findIndex(isAhead)) + Math.min(0, by));
  goTo(link.dataset.mark, link);
}

function close() {
  const mark = byId(selected);
  if (document.activeElement.closest("aside")) mark?.focus({ preventScroll: true });
  select(null);
}

function startDecision(decision) {
  const form = panel.querySelector(".decide");
  if (!form) return;
  form.dataset.meant = decision;
  form.querySelector("input").select();
  form.querySelector("input").focus();
}

function refilter() {
  applyFilters();
  const entries = all(".drafts > li:not([hidden])");
  const entry = entries.find((each) => each.matches(".current")) ?? entries[0];
  showDraft(entry ? byId(entry.id.replace("-entry", "")) : null);
  highlightMatches(draft);
  select(null);
}

const KEYS = {
  n: () => step(1),
  p: () => step(-1),
  a: () => startDecision("accept"),
  r: () => startDecision("reject"),
  "/": () => byId("search").focus(),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const { target } = event;
  if (key === "escape" && target.id !== "search") close();
  else if (target.matches("input:not([type=checkbox])")) return;
  else if (Object.hasOwn(KEYS, key)) KEYS[key]();
  else if ((key === "enter" || key === " ") && target.matches("mark")) {
    if (selected !== target.dataset.mark) select(target.dataset.mark);
    panel.focus();
  } else return;
  event.preventDefault();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("mark:focus-visible") && selected !== target.dataset.mark) select(target.dataset.mark);
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#print summary")) byId("print").open = false;
  const target = event.target.closest("mark, a, [data-print]");
  if (target?.matches("mark")) select(target.dataset.mark);
  else if (target?.matches("a")) {
    event.preventDefault(); // in a notebook's frame, following a link would load the notebook's own address
    goToAddress(target.hash);
  } else if (target) {
    document.body.dataset.printing = target.dataset.print;
    print();
  }
});

byId("next").addEventListener("click", () => step(1));
byId("previous").addEventListener("click", () => step(-1));
byId("close").addEventListener("click", close);
document.querySelector(".filters").addEventListener("input", refilter);
addEventListener("hashchange", () => goToAddress(location.hash));

let openedToPrint = [];
addEventListener("beforeprint", () => {
  openedToPrint = all(".evidence:not([open])");
  for (const details of openedToPrint) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of openedToPrint) details.open = false;
  delete document.body.dataset.printing;
});

for (const link of findings) link.setAttribute("href", `#${link.dataset.address}`);
for (const input of all(".filters input")) input[input.type === "search" ? "value" : "checked"] = "";
showDraft(document.querySelector("article"));
showPosition();

// Chromium now and then gives a local file an empty storage, most often before the page has been painted.
function resume() {
  storage.restore();
  showDecisions();
  if (location.hash && selected === null) goToAddress(location.hash);
}
addEventListener("load", () => requestAnimationFrame(() => setTimeout(resume)));
