"use strict";

const PAGE = 50;
const byId = (id) => document.getElementById(id);
const { pairs, columns, edits } = JSON.parse(byId("data").textContent);
pairs.forEach((pair, position) => (pair.position = position));
byId("order").before(...columns.map(columnFilter));
const controls = [...document.querySelectorAll("#filters input, #filters select")];
// Inside MLflow the page is in a frame, whose address no one sees and whose history would hold up Back.
const hasAddress = window.top === window;

// The view is all that the reader has chosen: a value for each control, `edit`, `shown`, and each `open` pair.
let view = new URLSearchParams();
let matches = [];
let typing = false;

function columnFilter(column) {
  const select = document.createElement("select");
  const values = [...new Set(pairs.map((pair) => cellOf(pair, column)))].sort();
  Object.assign(select, { id: `by.${column}`, ariaLabel: column, autocomplete: "off" });
  select.add(new Option(`any ${column}`, ""));
  for (const value of values) select.add(new Option(value, value));
  return select;
}

function cellOf(pair, column) {
  return (Object.hasOwn(pair.extra, column) && pair.extra[column]) || "(empty)";
}

function resultOf(pair) {
  if (!pair.gold) return "unlabelled";
  return pair.gold === pair.verdict ? "right" : "wrong";
}

function tookPart(pair, engine, outcome) {
  return [...Object.entries(pair.fired), ...pair.decided.map((name) => [name, "decided"])].some(
    ([name, found]) => (!engine || name === engine) && (!outcome || found === outcome),
  );
}

// Searching

const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f]/g;
const STROKED = { ø: "o", ł: "l", đ: "d" };
// In a script that is written without spaces, each character counts as a word.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const TERM = /["“„«][^"“”»]*["“”»]?|\S+/g;

function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(ACCENTS, "").toUpperCase().toLowerCase();
  return plain.replace(/[øłđ]/g, (letter) => STROKED[letter]).replace(UNSPACED, " $& ").match(WORD) ?? [];
}

function fieldsOf(pair) {
  return [pair.id, pair.text, pair.hypothesis, ...Object.values(pair.extra)];
}

function searchable(pair) {
  pair.searchable ??= fieldsOf(pair).map((field) => ` ${wordsOf(field).join(" ")} `).join("\n");
  return pair.searchable;
}

function testFor(term) {
  const words = wordsOf(term).join(" ");
  if (!words) {
    const signs = term.replace(/["“”„«»]/g, "").trim();
    return (pair) => fieldsOf(pair).some((field) => field.includes(signs));
  }
  const wanted = term.endsWith("*") ? ` ${words}` : ` ${words} `;
  return (pair) => searchable(pair).includes(wanted);
}

// Drawing the view

function chosenEdit() {
  return Object.hasOwn(edits, view.get("edit")) ? edits[view.get("edit")] : null;
}

function matching() {
  const values = Object.fromEntries(controls.map((control) => [control.id, control.value]));
  const { search, result, gold, verdict, engine, outcome, order } = values;
  const edit = chosenEdit();
  const tests = (search.match(TERM) ?? []).map(testFor);
  const found = pairs.filter(
    (pair) =>
      (!edit || pair.position in edit.changes) &&
      (!result || resultOf(pair) === result) &&
      (!gold || pair.gold === gold) &&
      (!verdict || pair.verdict === verdict) &&
      (!(engine || outcome) || tookPart(pair, engine, outcome)) &&
      columns.every((column) => ["", cellOf(pair, column)].includes(values[`by.${column}`])) &&
      tests.every((test) => test(pair)),
  );
  const direction = order === "most" ? -1 : 1;
  return order ? found.sort((one, other) => direction * (one.confidence - other.confidence)) : found;
}

function draw() {
  for (const control of controls) {
    const value = view.get(control.id) ?? "";
    if (control.value !== value) control.value = value;
    if (control.selectedIndex === -1) control.selectedIndex = 0;
  }
  matches = matching();
  const edit = chosenEdit();
  byId("count").textContent = `${matches.length.toLocaleString("en")} of ${pairs.length.toLocaleString("en")} pairs`;
  byId("edit").hidden = !edit;
  byId("edit").textContent = edit ? `${edit.name} ×` : "";
  byId("pairs").replaceChildren();
  drawUpTo(Math.max(PAGE, Number(view.get("shown")) || 0));
}

function drawUpTo(count) {
  const open = new Set(view.getAll("open"));
  for (const pair of matches.slice(byId("pairs").childElementCount, count)) {
    byId("pairs").append(entry(pair, open.has(numberOf(pair))));
  }
  byId("more").hidden = count >= matches.length;
}

function numberOf(pair) {
  return String(pair.position + 1);
}

function entry(pair, isOpen) {
  const details = byId("pair").content.firstElementChild.cloneNode(true);
  const fill = (selector, text) => (details.querySelector(selector).textContent = text);
  const change = chosenEdit()?.changes[pair.position];
  details.className = resultOf(pair);
  details.querySelector("summary").id = `pair-${numberOf(pair)}`;
  details.querySelector(".tag").classList.add(pair.verdict);
  details.querySelector(".change").hidden = !change;
  fill(".id", pair.id);
  fill(".text", pair.text);
  fill(".hypothesis", pair.hypothesis);
  fill(".change mark", change ?? "");
  fill(".tag", pair.verdict);
  fill(".confidence", `${Math.round(100 * pair.confidence)}%`);
  fill(".gold", pair.gold ? `${pair.gold === pair.verdict ? "✓" : "✗"} gold: ${pair.gold}` : "no gold label");
  details.open = isOpen;
  if (isOpen) explain(pair, details.querySelector(".explanation"));
  details.addEventListener("toggle", () => toggled(pair, details));
  return details;
}

function explain(pair, panel) {
  // The only markup among the data. Users' text in it was escaped when the page was written.
  panel.innerHTML = pair.explanation;
  const list = panel.lastElementChild;
  for (const [column, value] of Object.entries(pair.extra)) {
    list.appendChild(document.createElement("dt")).textContent = column;
    list.appendChild(document.createElement("dd")).textContent = value;
  }
  for (const element of panel.querySelectorAll("dt, dd")) element.dir = "auto";
}

// Changing the view

function record(asNewStep) {
  if (!hasAddress) return;
  const address = `#${view}`;
  if (asNewStep && address !== (location.hash || "#")) {
    history.replaceState({ focus: document.activeElement.id }, "");
    history.pushState({}, "", address);
  } else {
    history.replaceState(history.state, "", address);
  }
}

function change(next, asNewStep = true) {
  view = new URLSearchParams(next);
  typing = false;
  record(asNewStep);
  draw();
  if (byId("browser").getBoundingClientRect().top < 0) byId("browser").scrollIntoView();
}

function filtersWith(name, value) {
  const next = new URLSearchParams(view);
  for (const each of ["shown", "open", name]) next.delete(each);
  if (value) next.set(name, value);
  return next;
}

function toggled(pair, details) {
  if (!details.isConnected || details.open === view.getAll("open").includes(numberOf(pair))) return;
  if (details.open) {
    explain(pair, details.querySelector(".explanation"));
    view.append("open", numberOf(pair));
  } else {
    view.delete("open", numberOf(pair));
  }
  record(false);
}

function goToList() {
  byId("heading").focus({ preventScroll: true });
  byId("browser").scrollIntoView();
}

function followAddress() {
  view = new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
  typing = false;
  draw();
  // Where the reader has been before, the browser itself restores the scroll position.
  if (history.state) byId(history.state.focus ?? "heading")?.focus({ preventScroll: true });
  else if (view.size) goToList();
}

for (const button of document.querySelectorAll("[data-gold], [data-edit]")) {
  button.addEventListener("click", () => {
    change({ ...button.dataset });
    goToList();
  });
}
byId("browse").addEventListener("click", (event) => {
  event.preventDefault();
  goToList();
});
byId("filters").addEventListener("input", ({ target }) => {
  // A search is one step for Back, however many keys it took.
  const isSearch = target.id === "search";
  change(filtersWith(target.id, target.value), !(isSearch && typing));
  typing = isSearch;
});
byId("edit").addEventListener("click", () => {
  change(filtersWith("edit", ""));
  goToList();
});
byId("clear").addEventListener("click", () => change({}));
byId("more").addEventListener("click", () => {
  const shown = byId("pairs").childElementCount;
  view.set("shown", shown + PAGE);
  drawUpTo(shown + PAGE);
  byId("pairs").children[shown].querySelector("summary").focus();
  record(false);
});
addEventListener("popstate", followAddress);
followAddress();
