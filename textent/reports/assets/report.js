"use strict";

const PAGE = 50;
const byId = (id) => document.getElementById(id);
const controls = [...document.querySelectorAll("#filters input, #filters select")];
const { pairs } = JSON.parse(byId("data").textContent);
let withEdit = null;
let matches = [];

function resultOf(pair) {
  if (!pair.gold) return "unlabelled";
  return pair.gold === pair.verdict ? "right" : "wrong";
}

function searchable(pair) {
  pair.searchable ??= [pair.id, pair.text, pair.hypothesis, ...Object.values(pair.extra)].join("\n").toLowerCase();
  return pair.searchable;
}

function fired(pair, engine, outcome) {
  return Object.entries(pair.fired).some(
    ([name, found]) => (!engine || name === engine) && (!outcome || found === outcome),
  );
}

function filter() {
  const { search, result, gold, verdict, engine, outcome, order } = Object.fromEntries(
    controls.map((control) => [control.id, control.value]),
  );
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  matches = (withEdit ?? pairs).filter(
    (pair) =>
      (!result || resultOf(pair) === result) &&
      (!gold || pair.gold === gold) &&
      (!verdict || pair.verdict === verdict) &&
      (!(engine || outcome) || fired(pair, engine, outcome)) &&
      words.every((word) => searchable(pair).includes(word)),
  );
  if (order) matches.sort((one, other) => order * (one.confidence - other.confidence));
  byId("count").textContent = `${matches.length.toLocaleString("en")} of ${pairs.length.toLocaleString("en")} pairs`;
  byId("edit").hidden = !withEdit;
  byId("pairs").replaceChildren();
  showMore();
}

function showMore() {
  const shown = byId("pairs").childElementCount;
  byId("pairs").append(...matches.slice(shown, shown + PAGE).map(entry));
  byId("more").hidden = shown + PAGE >= matches.length;
}

function entry(pair) {
  const details = byId("pair").content.firstElementChild.cloneNode(true);
  const fill = (selector, text) => (details.querySelector(selector).textContent = text);
  details.className = resultOf(pair);
  details.querySelector(".tag").classList.add(pair.verdict);
  fill(".id", pair.id);
  fill(".text", pair.text);
  fill(".hypothesis", pair.hypothesis);
  fill(".tag", pair.verdict);
  fill(".confidence", `${Math.round(100 * pair.confidence)}%`);
  fill(".gold", pair.gold ? `${pair.gold === pair.verdict ? "✓" : "✗"} gold: ${pair.gold}` : "no gold label");
  details.addEventListener("toggle", () => explain(pair, details.querySelector(".explanation")), { once: true });
  return details;
}

function explain(pair, panel) {
  // The only markup among the data. Users' text in it was escaped when the page was written.
  panel.innerHTML = pair.explanation;
  for (const [column, value] of Object.entries(pair.extra)) {
    panel.firstChild.appendChild(document.createElement("dt")).textContent = column;
    panel.firstChild.appendChild(document.createElement("dd")).textContent = value;
  }
}

function showOnly(values, chosenPairs = null) {
  for (const control of controls) control.value = values[control.id] ?? "";
  withEdit = chosenPairs;
  filter();
  byId("browser").scrollIntoView();
}

for (const cell of document.querySelectorAll("[data-gold]")) {
  cell.addEventListener("click", () => showOnly(cell.dataset));
}
for (const edit of document.querySelectorAll("[data-pairs]")) {
  edit.addEventListener("click", () => {
    byId("edit").textContent = `${edit.textContent} ×`;
    showOnly({}, JSON.parse(edit.dataset.pairs).map((position) => pairs[position]));
  });
}
for (const id of ["edit", "clear"]) byId(id).addEventListener("click", () => showOnly({}));
byId("filters").addEventListener("input", filter);
byId("more").addEventListener("click", showMore);
filter();
