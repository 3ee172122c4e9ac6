// The story so far, on the page and for a screen reader.

import { byId, html } from "./dom.js";
import { phrase } from "./wording.js";

const LONGEST_LOG = 600;
const LONGEST_SPEECH = 12;

function extend(list, items, most) {
  list.append(...items);
  while (list.children.length > most) list.firstChild.remove();
}

export function addToLog(table, lines, { afresh = false } = {}) {
  const log = byId("log");
  if (afresh) log.replaceChildren();
  if (lines.length === 0) return;
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const entry = (line) => html("li", { class: Object.hasOwn(table.seats, line.split(":")[0]) && "chosen" }, phrase(table, line));
  extend(log, lines.slice(-LONGEST_LOG).map(entry), LONGEST_LOG);
  if (following) log.scrollTop = log.scrollHeight;
}

export function speak(table, lines) {
  extend(byId("spoken"), lines.slice(-LONGEST_SPEECH).map((line) => html("p", {}, phrase(table, line))), LONGEST_SPEECH);
}

/** On a narrow screen the log is a drawer. */
export function toggleLog(control) {
  control.setAttribute("aria-expanded", document.body.classList.toggle("log-open"));
  byId("log").scrollTop = byId("log").scrollHeight;
}
