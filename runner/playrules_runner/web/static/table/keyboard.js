// Arrow keys, and keeping the focus somewhere useful when what had it leaves the table.

import { byData, byId } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const STOPS = "main :is([data-pick][tabindex='0'], .chip, .moves button:enabled, .moves a)";

let typing = false;
addEventListener("keydown", ({ key }) => (typing ||= key !== "Shift"), true);
addEventListener("pointerdown", () => (typing = false), true);

export function moveFocus(event) {
  if (!Object.hasOwn(STEPS, event.key) || event.target.matches("input, select, #log, #trace")) return;
  const stops = [...document.querySelectorAll(STOPS)];
  const here = stops.indexOf(event.target);
  stops.at(here < 0 ? 0 : (here + STEPS[event.key]) % stops.length)?.focus();
  event.preventDefault();
}

/** What last had the focus. It gets it back after a wait, so that a move can be repeated. */
let lastKey = null;

export function keepingFocus(draw, { isOver, isNewChoice }) {
  const before = document.activeElement;
  if (before.matches(STOPS) && before.dataset.do !== "resume") lastKey = before.dataset.key;
  draw();
  if (!typing || !document.hasFocus() || document.querySelector("dialog[open]")) return;
  const now = document.activeElement;
  const isStranded = isNewChoice && now.matches(".piece:not([data-pick=open], [data-pick=picked])");
  if (now !== document.body && now !== byId("controls") && !now.disabled && !isStranded) return;
  const same = !isStranded && lastKey ? byData("key", lastKey) : null;
  const first = document.querySelector("main [data-pick=open][tabindex='0']") ?? document.querySelector(".moves [type=number], [data-move]:not([data-confirm]), [data-do=resume]");
  // At the end the focus rests on the bar, so that one Enter too many does not start a rematch.
  const rest = isOver || now.disabled ? byId("controls") : null;
  (same?.matches(STOPS) ? same : (first ?? rest))?.focus();
}
