// Runs inside a trace page: does what #actions lists, and replaces the body with what the page showed after each.

/** @param {string} selector @param {(found: Element) => string | null | undefined} read */
function all(selector, read = (found) => found.textContent) {
  return [...document.querySelectorAll(selector)].map(read);
}

function reading() {
  return {
    title: all("title, h1"),
    headings: all("h2"),
    counter: all("#counter"),
    line: all("#trace .now"),
    seats: all(".seat"),
    hp: all(".hp"),
    hands: all("#seats [data-part=hand]"),
    processing: all("#processing .card"),
    tips: all(".skill", (skill) => skill.getAttribute("title")),
    stack: all("#stack li:not(.finished)", (row) => row.lastChild?.textContent),
    finished: all("#stack .finished"),
    path: all("#path"),
    source: all("#source li"),
    running: all("#source .now"),
    injected: all("img, b, main script", (found) => found.outerHTML),
  };
}

/** @type {[string, string][]} */
const actions = JSON.parse(document.getElementById("actions")?.textContent ?? "");
const readings = [reading()];
for (const [action, argument] of actions) {
  if (action === "key") {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: argument, bubbles: true }));
  } else if (action === "click") {
    /** @type {HTMLElement} */ (document.querySelector(argument)).click();
  } else {
    const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
    slider.value = argument;
    slider.dispatchEvent(new Event("input"));
  }
  readings.push(reading());
}
const escaped = (/** @type {string} */ found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`;
document.body.textContent = `READINGS${JSON.stringify(readings).replace(/[<>&\u00a0]/g, escaped)}`;
