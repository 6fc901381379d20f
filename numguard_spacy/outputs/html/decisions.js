"use strict";
// The page's scripts are joined into one. Without them the page still shows everything, and records nothing.
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const findings = all(".findings a");

// Decisions are kept by finding id, so the work also outlives a page that is written again.
const storage = {
  memory: new Map(),
  lasts: true,
  get(key) {
    if (this.memory.has(key)) return this.memory.get(key);
    try {
      return JSON.parse(localStorage.getItem(`numguard:${key}`));
    } catch {
      return null;
    }
  },
  set(key, value, isNew = true) {
    try {
      if (value === null) localStorage.removeItem(`numguard:${key}`);
      else localStorage.setItem(`numguard:${key}`, JSON.stringify(value));
      if (isNew) history.replaceState({ ...history.state, [key]: value }, "");
    } catch {
      this.memory.set(key, value); // a notebook's frame, a private window or a full disk
      this.lasts = false;
    }
  },
  // The tab's history has a copy of its work, for a reload that finds the storage empty.
  restore() {
    if (this.get("by") === null) Object.entries(history.state ?? {}).forEach((entry) => this.set(...entry, false));
  },
};

const given = JSON.parse(document.body.dataset.decisions); // those that the check was run with
const givenById = new Map(given.map((line) => [line.id, line]));
const ids = [...new Set(findings.map((link) => link.dataset.id))].filter(Boolean);

// The entry of this browser on a finding, {line, alias, saved}, unless the check was given a later decision.
function ownEntry(id) {
  const entry = storage.get(id);
  const earlier = givenById.get(id);
  const isOutdated = entry?.saved && earlier && !(Date.parse(entry.line.at) > Date.parse(earlier.at));
  return isOutdated ? null : entry;
}

const decisionOn = (id) => ownEntry(id)?.line ?? givenById.get(id);
const unsaved = () => ids.filter((id) => ownEntry(id) && !ownEntry(id).saved);

function inWords({ decision, by, at, reason }) {
  const verb = decision === "accept" ? "Accepted" : "Rejected";
  return verb + (by ? ` by ${by}` : "") + (at ? ` on ${at.slice(0, 10)}` : "") + (reason ? `: ${reason}` : "");
}

function decisionForm({ id, alias, name }) {
  const form = byId("form").content.firstElementChild.cloneNode(true);
  form.dataset.id = id;
  const fields = Object.fromEntries(all("input", form).map((input) => [input.name, input]));
  fields.reason.value = decisionOn(id)?.reason ?? "";
  fields.by.value = storage.get("by") ?? "";
  if (alias) {
    fields.alias.parentElement.hidden = false;
    fields.alias.nextElementSibling.textContent = `Always read “${alias}” as “${name}”`;
    fields.alias.checked = Boolean(ownEntry(id)?.alias);
  }

  function decide(decision) {
    form.dataset.meant = decision;
    for (const input of [fields.reason, fields.by]) input.value = input.value.trim();
    fields.reason.required = decision === "accept";
    fields.by.required = true;
    if (!fields.reason.reportValidity() || !fields.by.reportValidity()) return;
    const at = new Date().toISOString().replace(/\.\d+/, "");
    const line = { id, decision, reason: fields.reason.value, by: fields.by.value, at };
    storage.set("by", line.by);
    storage.set(id, { line, alias: decision === "accept" && fields.alias.checked ? { alias, name } : null });
    delete form.dataset.meant;
    byId("next").focus();
  }

  form.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target.value === "undo") storage.set(id, null);
    else decide(target.value);
    showDecisions();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input") || event.isComposing) return;
    event.preventDefault();
    const meant = form.querySelector(`[value="${form.dataset.meant}"]`);
    if (meant) meant.click();
    else form.querySelector("button").focus();
  });
  showChoice(form);
  return form;
}

function showDecisions() {
  const decided = new Map(ids.map((id) => [id, decisionOn(id)]).filter(([, line]) => line));
  const stateOf = (link) => decided.get(link.dataset.id)?.decision ?? "";
  const ofMarks = new Map();
  for (const link of findings) {
    const { mark } = link.dataset;
    link.dataset.decision = stateOf(link);
    ofMarks.set(mark, ofMarks.has(mark) && ofMarks.get(mark) !== stateOf(link) ? "" : stateOf(link));
  }
  for (const mark of all("mark[data-finding]")) mark.dataset.decision = ofMarks.get(mark.dataset.mark);
  for (const fault of all(".fault")) showDecision(fault, decided.get(fault.dataset.id));
  all(".decide").forEach(showChoice);
  for (const entry of all(".drafts > li")) showStanding(entry, decided);
  const reasons = new Set([...decided.values()].map((line) => line.reason).filter(Boolean));
  byId("reasons").replaceChildren(...[...reasons].map((reason) => new Option(reason)));
  const done = findings.filter(stateOf).length;
  const waiting = unsaved().length;
  byId("progress").textContent = findings.length ? `${done} of ${findings.length} decided` : "No findings";
  byId("save").textContent = waiting ? `Save decisions (${waiting} new)` : "Save decisions";
  byId("save").disabled = !done;
  byId("save").classList.toggle("due", waiting > 0);
}

function showDecision(fault, line) {
  const state = line ? inWords(line) : "";
  if (fault.querySelector(".decided").textContent !== state) fault.querySelector(".decided").textContent = state;
  fault.dataset.decision = line?.decision ?? "";
}

function showChoice(form) {
  for (const button of all("button", form)) {
    if (button.value === "undo") button.hidden = !ownEntry(form.dataset.id);
    else button.setAttribute("aria-pressed", button.value === decisionOn(form.dataset.id)?.decision);
  }
}

// Where a draft stands after the decisions so far, in the list and in its sign-off.
function showStanding(entry, decided) {
  const links = all(".findings a", entry);
  const lines = links.map((link) => decided.get(link.dataset.id)).filter(Boolean);
  const accepted = lines.filter((line) => line.decision === "accept").length;
  const names = [...new Set(lines.map((line) => line.by).filter(Boolean))].join(", ");
  const isClear = links.every((link) => !("blocks" in link.dataset) || link.dataset.decision === "accept");
  const counts = `${accepted} accepted, ${lines.length - accepted} rejected, ${links.length - lines.length} open`;
  const article = byId(entry.id.replace("-entry", ""));
  entry.classList.toggle("cleared", "failed" in entry.dataset && isClear);
  article.querySelector(".standing").textContent = links.length
    ? `Findings: ${counts}.${names && ` Decided by ${names}`}`
    : "";
}

function saveDecisions() {
  const lines = given.map((line) => ({ ...line, carried: true }));
  const own = ids.map(ownEntry).filter(Boolean);
  for (const entry of own) {
    const { id, ...signed } = entry.line;
    lines.push(entry.line, ...(entry.alias ? [{ ...entry.alias, ...signed }] : []));
    storage.set(id, { ...entry, saved: true }, false);
  }
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  // Not plain "decisions.jsonl": that may hold decisions on other drafts, which this file lacks.
  const name = (storage.get("by") ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  link.download = `${["decisions", ...name, new Date().toISOString().slice(0, 10)].join("-")}.jsonl`;
  link.click();
  showDecisions();
}

byId("save").addEventListener("click", saveDecisions);
addEventListener("storage", showDecisions); // the same page in another tab
addEventListener("beforeunload", (event) => {
  if (!storage.lasts && unsaved().length) event.preventDefault();
});
