"use strict";
// The page is complete without this script, which copies the selected mark's evidence into the side panel.
const byId = (id) => document.getElementById(id);
const panel = byId("panel");
const hint = panel.firstElementChild;
const findings = [...document.querySelectorAll(".findings a")];
const problems = [...new Set(findings.map((link) => link.dataset.mark))];
let selected = null;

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

function select(id) {
  byId(selected)?.classList.remove("selected");
  selected = id;
  panel.parentElement.classList.toggle("open", id !== null);
  if (id === null) return panel.replaceChildren(hint);
  byId(id)?.classList.add("selected");
  const [place, claim, status, why] = [...byId(`${id}-evidence`).cells].map((cell) =>
    block(cell.className, copy(cell).childNodes),
  );
  for (const uses of why.querySelectorAll(".uses")) {
    const links = [...uses.querySelectorAll("a")];
    uses.after(...links.map((link) => copy(byId(link.hash.slice(1)))));
    links.forEach((link) => link.remove());
  }
  panel.replaceChildren(block("heading", [status, place]), claim, why);
}

function goTo(id) {
  const target = byId(id) ?? findings.find((link) => link.dataset.mark === id);
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
  select(id);
}

// The first finding after the focus, or the last before it, going round at the ends.
function step(forward) {
  const at = problems.indexOf(selected);
  if (at >= 0) return problems.at((at + (forward ? 1 : -1)) % problems.length);
  const isAhead = (id) =>
    document.activeElement.compareDocumentPosition(byId(id) ?? byId(id.split("-")[0])) &
    Node.DOCUMENT_POSITION_FOLLOWING;
  const next = Math.max(0, problems.findIndex(isAhead));
  return problems.at(forward ? next : next - 1);
}

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("mark")) select(target.dataset.mark);
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("mark, a");
  if (!target) return;
  event.preventDefault(); // in a notebook's frame, following a link would load the notebook's own address
  if (target.matches("mark")) return select(target.dataset.mark);
  if (target.dataset.mark) return goTo(target.dataset.mark);
  const place = byId(target.hash.slice(1));
  if (place.matches("article")) select(null);
  place.focus({ preventScroll: true });
  place.scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (key === "escape") select(null);
  else if ((key === "n" || key === "p") && problems.length) goTo(step(key === "n"));
  else if ((key === "enter" || key === " ") && event.target.matches("mark")) select(event.target.dataset.mark);
  else return;
  event.preventDefault();
});

addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((it) => (it.open = true)));
panel.parentElement.hidden = false;
