"use strict";

// Each finding is a section, whose data-decision is "open", "accepted" or "dismissed".
const cards = [...document.querySelectorAll("section")];
const byId = (id) => document.getElementById(id);
const STORAGE_PREFIX = "spacy-pronoun:";
const DECISION_KEYS = { a: "accepted", d: "dismissed", u: "open" };
const MOVE_KEYS = { j: 1, k: -1 };

let current = null;
let lastDecided = null;

function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    byId("no-storage").hidden = false;
  }
}

function showDecision(card, decision) {
  if (card.dataset.decision === decision) return;
  card.dataset.decision = decision;
  for (const button of card.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.value === decision);
  }
}

function restoreDecisions() {
  withStorage((storage) => {
    for (const card of cards) {
      showDecision(card, storage.getItem(STORAGE_PREFIX + card.dataset.key) ?? "open");
    }
  });
  refresh();
}

function keepDecision(card, decision) {
  showDecision(card, decision);
  const key = STORAGE_PREFIX + card.dataset.key;
  withStorage((storage) => {
    if (decision === "open") storage.removeItem(key);
    else storage.setItem(key, decision);
  });
}

function decide(card, decision) {
  keepDecision(card, decision);
  lastDecided = decision === "open" ? null : card;
  refresh();
}

function passesFilters(data, filters) {
  const matches = (name) => !filters[name] || filters[name] === data[name];
  const isSureEnough = Number(data.confidence) >= filters.confidence;
  return matches("file") && matches("kind") && matches("decision") && isSureEnough;
}

// Counts the accepted findings that fix will leave alone, since the rest of their chain is not.
function countHeldBack() {
  const isAccepted = (card) => card.dataset.decision === "accepted";
  const broken = new Set(cards.filter((card) => !isAccepted(card)).map((c) => c.dataset.chain));
  return cards.filter((card) => isAccepted(card) && broken.has(card.dataset.chain)).length;
}

function refresh() {
  const filters = {
    file: byId("file").value,
    kind: byId("kind").value,
    decision: byId("decision").value,
    confidence: Number(byId("confidence").value),
  };
  const counts = { open: 0, accepted: 0, dismissed: 0, shown: 0 };
  for (const card of cards) {
    const isShown = passesFilters(card.dataset, filters);
    if (card.hidden === isShown) card.hidden = !isShown;
    counts[card.dataset.decision] += 1;
    if (isShown) counts.shown += 1;
  }
  const heldBack = countHeldBack();
  const waiting = heldBack ? ` (${heldBack} waiting for the rest of a chain)` : "";
  byId("counts").textContent =
    `${counts.shown} of ${cards.length} shown; ${counts.accepted} accepted${waiting}, ` +
    `${counts.dismissed} dismissed, ${counts.open} open`;
  byId("save-accepted").disabled = counts.accepted === 0;
  byId("save-baseline").disabled = counts.dismissed === 0;
}

function goTo(card) {
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

function move(step) {
  let place = cards.indexOf(current) + step;
  while (cards[place]?.hidden) place += step;
  if (cards[place]) goTo(cards[place]);
}

function download(name, decision, earlierLines) {
  const chosen = cards.filter((card) => card.dataset.decision === decision);
  const lines = chosen.map((card) => `${card.dataset.record}\n`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([earlierLines, ...lines], { type: "application/jsonl" }));
  link.download = name;
  link.click();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) return;
  const key = event.key.toLowerCase();
  if (key in MOVE_KEYS) {
    lastDecided = null;
    move(MOVE_KEYS[key]);
  } else if (key === "u") {
    // A decision moves on to the next finding, so the one to undo is usually the one before.
    const card = lastDecided ?? current;
    if (!card) return;
    decide(card, "open");
    goTo(card);
  } else if (key in DECISION_KEYS) {
    // Nothing is decided before the reviewer has seen which finding it is.
    if (current && !current.hidden) decide(current, DECISION_KEYS[key]);
    move(1);
  } else {
    return;
  }
  event.preventDefault();
}

function onClick(event) {
  const card = event.target.closest("section");
  const button = event.target.closest("button");
  if (card && button) {
    decide(card, card.dataset.decision === button.value ? "open" : button.value);
  } else if (card) {
    lastDecided = null;
  }
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
document.addEventListener("focusin", (event) => {
  current = event.target.closest("section") ?? current;
});
byId("tools").addEventListener("input", () => {
  current = null;
  refresh();
});
byId("tools").addEventListener("submit", (event) => event.preventDefault());
byId("save-accepted").addEventListener("click", () => download("accepted.jsonl", "accepted", ""));
// The new baseline takes the place of the old one, so it starts with all that the old one has.
byId("save-baseline").addEventListener("click", () => {
  download("baseline.jsonl", "dismissed", byId("tools").dataset.baseline);
});
// Another tab may have the same report open.
window.addEventListener("storage", restoreDecisions);
restoreDecisions();
