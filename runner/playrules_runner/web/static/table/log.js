// The story so far, and the trace.

import { byId, html } from "./dom.js";
import { phrase } from "./wording.js";

const LONGEST_LOG = 600;

function extend(list, items, most) {
  list.append(...items);
  while (list.children.length > most) list.firstChild.remove();
}

function add(log, entries, afresh) {
  if (afresh) log.replaceChildren();
  if (entries.length === 0) return;
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  extend(log, entries, LONGEST_LOG);
  if (following) log.scrollTop = log.scrollHeight;
}

export function addToLog(table, beats, { afresh = false } = {}) {
  const entry = ({ to_you, mover }) => html("li", { class: mover && "chosen" }, phrase(table, to_you));
  add(byId("log"), beats.slice(-LONGEST_LOG).map(entry), afresh);
}

/** Every step as the engine logs it, with the names that a rule file's author types. */
export function addToTrace(lines, { afresh = false } = {}) {
  add(byId("trace"), lines.slice(-LONGEST_LOG).map((line) => html("li", {}, line)), afresh);
}

export function toggleTrace(control) {
  const tracing = byId("trace").hidden;
  control.setAttribute("aria-pressed", tracing);
  byId("trace").hidden = !tracing;
  byId("log").hidden = tracing;
  for (const list of [byId("log"), byId("trace")]) list.scrollTop = list.scrollHeight;
}

/** On a narrow screen the log is a drawer. */
export function toggleLog(control) {
  control.setAttribute("aria-expanded", document.body.classList.toggle("log-open"));
  byId("log").scrollTop = byId("log").scrollHeight;
}
