// @ts-check
// What a screen reader is told as the game goes on.

import { html } from "./dom.js";
import { spoken } from "./wording.js";

const MOST_LINES = 40;
const KEPT = 12;
/** Lines that come within this many milliseconds are one paragraph. Orca reads separate ones in any order. */
const GATHERING = 150;

const region = /** @type {HTMLElement} */ (document.getElementById("spoken"));
/** @type {string[]} */
let waiting = [];

function flush() {
  region.append(html("p", {}, waiting.slice(-MOST_LINES).join(" ")));
  while (region.children.length > KEPT) region.firstChild?.remove();
  waiting = [];
}

export function speak(table, /** @type {string[]} */ lines) {
  const said = lines.filter(Boolean).map((line) => spoken(table, line));
  if (said.length > 0 && waiting.length === 0) setTimeout(flush, GATHERING);
  waiting.push(...said);
}
