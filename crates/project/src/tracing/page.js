// Plays a timeline in either direction. Whatever comes from the timeline is set as text, never as markup.

/** @typedef {[excerpt: number, line: number]} Place */
/** @typedef {[event: number, word: number, place: Place | null]} Row */
/** @typedef {[cell: number, words: number[]]} Change */
/** @typedef {[lines: number, source: Place | null, changes: Change[], kept: number, added: Row[]]} Step */
/**
 * @typedef {object} Timeline As `runtime/src/observe/trace/timeline` writes it.
 * @property {number} seats
 * @property {string[][]} words
 * @property {string[]} cells
 * @property {Record<string, string>} texts
 * @property {[depth: number, word: number][]} lines
 * @property {{path: string, first: number, lines: string[]}[]} excerpts
 * @property {Step[]} steps
 * @property {boolean} truncated
 */

const PLAY_MILLISECONDS = 700;
const MAX_PIPS = 8;
const MAX_ROWS = 200;

/** @type {Timeline} */
const timeline = JSON.parse(byId("timeline").textContent ?? "");
const texts = new Map(Object.entries(timeline.texts));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const lastStep = timeline.steps.length - 1;

/** The step that `cells` and `rows` stand at. */
let at = -1;
/** @type {number[][]} */
const cells = timeline.cells.map(() => []);
/** @type {Row[]} */
const rows = [];
/** @type {{changes: Change[], removed: Row[]}[]} What each step up to `at` replaced. */
const replaced = [];
/** @type {number | undefined} */
let timer;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} classes @param {(Node | string)[]} children */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** Scrolls only its own list, where `scrollIntoView` would move the page too. @param {HTMLElement | undefined} item */
function bringIntoView(item) {
  const list = item?.parentElement;
  if (!item || !list) return;
  const [top, margin] = [item.offsetTop - list.scrollTop, list.clientHeight / 8];
  if (top < margin || top + item.offsetHeight > list.clientHeight - margin) {
    list.scrollTop = item.offsetTop - list.clientHeight / 2;
  }
}

/** Wraps each match of a named group in a span of that class. @param {string} text @param {RegExp} pattern */
function coloured(text, pattern) {
  /** @type {(Node | string)[]} */
  const parts = [];
  let copied = 0;
  for (const match of text.matchAll(pattern)) {
    const kind = Object.keys(match.groups ?? {}).find((name) => match.groups?.[name]);
    parts.push(text.slice(copied, match.index), element("span", kind ?? "", match[0]));
    copied = match.index + match[0].length;
  }
  return [...parts, text.slice(copied)];
}

// Moving

/** @param {number} wanted */
function seek(wanted) {
  const target = Math.max(0, Math.min(lastStep, wanted));
  while (at < target) {
    const [, , changes, kept, added] = timeline.steps[++at];
    replaced[at] = { changes: changes.map(([cell]) => [cell, cells[cell]]), removed: rows.splice(kept, Infinity, ...added) };
    for (const [cell, words] of changes) cells[cell] = words;
  }
  for (; at > target; at--) {
    rows.splice(timeline.steps[at][3], Infinity, ...replaced[at].removed);
    for (const [cell, words] of replaced[at].changes) cells[cell] = words;
  }
  draw();
}

/** How many lines are written by a step. @param {number} step */
function linesBy(step) {
  return timeline.steps[step]?.[0] ?? 0;
}

/** @param {number} line */
function stepOfLine(line) {
  const step = timeline.steps.findIndex(([lines]) => lines > line);
  return step < 0 ? lastStep : step;
}

/** Goes to the nearest step that writes a line of this kind. @param {1 | -1} direction @param {string} selector */
function seekLine(direction, selector) {
  let step = at + direction;
  const writesOne = () => traceLines.slice(linesBy(step - 1), linesBy(step)).some((line) => line.matches(selector));
  while (step > 0 && step < lastStep && !writesOne()) step += direction;
  seek(step);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => (at < lastStep ? seek(at + 1) : setPlaying(false)), PLAY_MILLISECONDS) : undefined;
  byId("play").setAttribute("aria-pressed", String(playing));
}

function togglePlaying() {
  if (timer === undefined && at === lastStep) seek(0);
  setPlaying(timer === undefined);
}

// Drawing

function draw() {
  slider.value = String(at);
  byId("counter").textContent = `${at + 1} / ${lastStep + 1}`;
  for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", at === 0);
  for (const id of ["forward", "last"]) byId(id).toggleAttribute("disabled", at === lastStep);
  drawTrace();
  drawTable();
  drawStack();
  drawSource(timeline.steps[at][1]);
}

function drawTrace() {
  const [before, written] = [linesBy(at - 1), linesBy(at)];
  traceLines.forEach((line, index) => {
    line.classList.toggle("ahead", index >= written);
    line.classList.toggle("reached", index === written - 1);
    line.classList.toggle("now", index === written - 1 && written > before);
  });
  bringIntoView(traceLines[Math.max(0, written - 1)]);
}

function drawTable() {
  const earlier = new Map(at > 0 ? replaced[at].changes : []);
  timeline.cells.forEach((name, cell) => {
    const part = name.replace(/^\d+\./, "");
    const old = [...(earlier.get(cell) ?? cells[cell])];
    // What only slid into view at the top of a pile has not arrived.
    const isNew = (/** @type {number} */ word) => {
      const index = old.indexOf(word);
      if (index >= 0) old.splice(index, 1);
      return index < 0 && part !== "deck";
    };
    const drawn = cells[cell].flatMap((word) => drawWord(part, timeline.words[word], isNew(word) ? "fresh" : ""));
    document.getElementById(name)?.replaceChildren(...drawn);
  });
  const [current] = timeline.words[cells[timeline.cells.indexOf("turn")][0]];
  seats.forEach((seat, index) => {
    seat.classList.toggle("current", current === String(index));
    seat.style.order = seat.querySelector(".place")?.textContent ?? "";
  });
}

/** @param {string} part @param {string[]} word @param {string} fresh @returns {(Node | string)[]} */
function drawWord(part, word, fresh) {
  switch (part) {
    case "turn":
    case "deck.size":
    case "discard.size":
      return word;
    case "who": {
      const [name, general, kingdom, role, place] = word;
      const spans = { place, name, general: name.startsWith(general) ? "" : general, kingdom, role };
      return Object.entries(spans).flatMap(([kind, text]) => (text ? [element("span", kind, text)] : []));
    }
    case "life": {
      const [hp, max] = word.map(Number);
      const pip = (/** @type {number} */ index) => element("span", index < hp ? `pip full ${hp > 1 ? "" : "low"}` : "pip");
      const pips = Array.from({ length: max <= MAX_PIPS ? max : 0 }, (_, index) => pip(index));
      return [...pips, element("span", `hp ${fresh}`, `${hp}/${max}`)];
    }
    case "states":
      return [element("span", `state ${fresh}`, word[0])];
    case "skills":
      return [explained(element("span", `skill ${fresh}`, word[0]), word[0])];
    default: {
      const [name, suit, rank, remark] = word;
      const corner = suit || rank ? [element("small", /[♥♦]/.test(suit) ? "warm" : "", suit + rank)] : [];
      const card = element("span", `card ${fresh} ${corner.length ? "" : "blank"}`, ...corner, name);
      if (remark) card.append(element("i", "", remark));
      return [explained(card, name)];
    }
  }
}

/** @param {HTMLElement} item @param {string} name */
function explained(item, name) {
  if (texts.has(name)) item.title = texts.get(name) ?? "";
  return item;
}

/** The events that have just finished stay for one step, struck out, where they were. */
function drawStack() {
  const before = [...rows.slice(0, timeline.steps[at][3]), ...replaced[at].removed];
  const identity = (/** @type {Row | undefined} */ row) => {
    const [kind, label] = row ? timeline.words[row[1]] : [];
    return `${row?.[0]} ${kind} ${kind === "timing" ? label : ""}`;
  };
  let lasting = 0;
  while (lasting < rows.length && identity(rows[lasting]) === identity(before[lasting])) lasting++;
  const items = [
    ...rows.slice(0, lasting).map((row, depth) => drawRow(row, depth, "")),
    ...before.slice(lasting).map((row, depth) => drawRow(row, lasting + depth, "finished")),
    ...rows.slice(lasting).map((row, depth) => drawRow(row, lasting + depth, "pushed")),
  ].slice(-MAX_ROWS);
  byId("stack").replaceChildren(...items);
  byId("stack").scrollTop = byId("stack").scrollHeight;
}

/** @param {Row} row @param {number} depth @param {string} state */
function drawRow([, word, place], depth, state) {
  const [kind, label] = timeline.words[word];
  const item = element("li", `${kind} ${state}`, label);
  item.style.setProperty("--depth", String(depth));
  if (place && state !== "finished") {
    item.prepend(element("small", "", `:${place[1]}`));
    item.dataset.place = String(place);
    item.onclick = () => drawSource(place);
  }
  return item;
}

/** @param {Place | null} place */
function drawSource(place) {
  const excerpt = place && timeline.excerpts[place[0]];
  const items = (excerpt?.lines ?? []).map((text, index) => {
    const number = (excerpt?.first ?? 1) + index;
    const parts = coloured(text, /(?<string>"[^"]*"|“[^”]*”)|(?<comment>\/\/.*)|(?<number>\b\d+\b)/g);
    const item = element("li", number === place?.[1] ? "now" : "", ...parts);
    item.dataset.number = String(number);
    return item;
  });
  byId("path").textContent = excerpt ? `${excerpt.path}:${place[1]}` : "";
  byId("source").replaceChildren(...items);
  bringIntoView(items.find((item) => item.matches(".now")));
  const stack = [...byId("stack").querySelectorAll("li")];
  const shown = stack.findLast((item) => item.dataset.place === String(place));
  for (const item of stack) item.classList.toggle("shown", item === shown);
}

// Setting up

const seats = Array.from({ length: timeline.seats }, (_, index) => {
  const template = /** @type {HTMLTemplateElement} */ (byId("seat"));
  const seat = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  for (const part of seat.querySelectorAll("[data-part]")) part.id = `${index}.${part.getAttribute("data-part")}`;
  return byId("seats").appendChild(seat);
});

const traceLines = timeline.lines.map(([depth, word], index) => {
  const [text] = timeline.words[word];
  const [, rule, heading] = text.match(/^(==|--) (.*) \1$/) ?? [];
  const kind = { "==": "turn", "--": "divider" }[rule] ?? "";
  const line = element("li", kind, ...coloured(heading ?? text, /(?<warm>[♥♦](?:10|[2-9AJQK])?)/g));
  line.style.setProperty("--depth", String(depth));
  line.onclick = () => manually(() => seek(stepOfLine(index)));
  return byId("trace").appendChild(line);
});

/** @param {() => void} move */
function manually(move) {
  setPlaying(false);
  move();
}

/** @type {Record<string, () => void>} By the id of a button or the name of a key. */
const moves = {
  first: () => seek(0),
  back: () => seek(at - 1),
  forward: () => seek(at + 1),
  last: () => seek(lastStep),
  Home: () => seek(0),
  ArrowLeft: () => seek(at - 1),
  ArrowRight: () => seek(at + 1),
  End: () => seek(lastStep),
  ArrowUp: () => seekLine(-1, "li"),
  ArrowDown: () => seekLine(1, "li"),
  PageUp: () => seekLine(-1, ".turn"),
  PageDown: () => seekLine(1, ".turn"),
};

for (const id of ["first", "back", "forward", "last"]) byId(id).onclick = () => manually(moves[id]);
byId("play").onclick = togglePlaying;
slider.max = String(lastStep);
slider.oninput = () => manually(() => seek(Number(slider.value)));
document.onkeydown = (event) => {
  const isSpace = event.key === " " && !(event.target instanceof HTMLButtonElement);
  if (event.altKey || event.ctrlKey || event.metaKey || !(isSpace || event.key in moves)) return;
  event.preventDefault();
  if (isSpace) togglePlaying();
  else manually(moves[event.key]);
};
byId("truncated").hidden = !timeline.truncated;
// An address that ends in #12 opens at step 12.
seek((parseInt(location.hash.slice(1), 10) || 1) - 1);
