// @ts-check
// Moves that end in an amount, such as bets. One field sets the amount, and each such move has a button.

import { button, html } from "./dom.js";
import { actionTitle, phrase, pickWords } from "./wording.js";

/** @typedef {{ start: string, low: number, high: number }} Range */

/** @returns {Range[]} */
const rangesOf = ({ selection }) => selection.offers.flatMap(({ ranges }) => ranges);

/**
 * An offer's moves as ranges, or null unless each run of them is a count from one number to another.
 * @param {{ text: string }[]} moves
 * @returns {Range[] | null}
 */
export function asRanges(moves) {
  const split = moves.map(({ text }) => text.match(/^(.*) (-?\d+)$/));
  if (moves.length < 2 || split.includes(null)) return null;
  const ranges = [...Map.groupBy(split, (found) => found?.[1] ?? "")].map(([start, run]) => {
    const numbers = run.map((found) => Number(found?.[2]));
    return { start, low: Math.min(...numbers), high: Math.max(...numbers) };
  });
  return ranges.reduce((count, { low, high }) => count + high - low + 1, 0) === moves.length ? ranges : null;
}

/** What the field holds: what was typed, or else the amount last played, while some move can take it. */
export function amountOf(table) {
  const ranges = rangesOf(table);
  const isLegal = ([start, last]) => ranges.some((one) => one.start === start && one.low <= last && last <= one.high);
  return table.amount ?? [...table.lastAmounts].findLast(isLegal)?.[1] ?? Math.min(...ranges.map(({ low }) => low));
}

export function rememberAmount({ lastAmounts }, /** @type {string} */ text) {
  const start = text.slice(0, text.lastIndexOf(" "));
  lastAmounts.delete(start);
  lastAmounts.set(start, Number(text.slice(start.length)));
}

/** @param {Range} range */
const picksOf = ({ start }) => start.split(" ").slice(1).map(pickWords);

/** Each button shows the nearest amount that its move can take, which is what it plays. */
function amountButtons(table, { action, about, ranges }, /** @type {number} */ wanted) {
  const title = actionTitle(table, action);
  const buttons = ranges.map((/** @type {Range} */ range) => {
    const amount = Math.max(range.low, Math.min(wanted, range.high));
    const text = `${range.start} ${amount}`;
    const attributes = {
      class: text === table.hint && "primary",
      "data-key": range.start,
      "data-start": range.start,
      "data-text": text,
      "aria-label": `${[title, ...picksOf(range)].join(" ")}, for ${amount}`,
      title: `${about} ${range.low} to ${range.high}.`.trim(),
    };
    const words = [ranges.length === 1 && title, ...picksOf(range)].filter(Boolean).join(" ");
    return button("play", attributes, html("span", {}, phrase(table, words)), html("small", {}, amount));
  });
  const name = ranges.length > 1 && html("span", { class: "muted" }, phrase(table, title));
  return html("div", { class: "stakes", "data-key": action }, name, buttons);
}

export function amountControls(table) {
  const [ranges, value] = [rangesOf(table), amountOf(table)];
  if (ranges.length === 0) return null;
  const offers = table.selection.offers.filter((offer) => offer.ranges.length > 0);
  const [min, max] = [Math.min(...ranges.map(({ low }) => low)), Math.max(...ranges.map(({ high }) => high))];
  const only = ranges.length === 1 && [actionTitle(table, offers[0].action), ...picksOf(ranges[0])].join(" ");
  const field = { min, max, value, "data-amount": true, "aria-label": `${only || "Amount"}, ${min} to ${max}` };
  const { start } = ranges[0];
  const submit = { class: "primary", "data-key": start, "data-start": start, title: offers[0].about || null };
  return [
    html(
      "form",
      { class: "range", "data-key": "amount", "data-range": only ? start : null },
      html("input", { ...field, type: "range", "data-key": "slider" }),
      html("input", { ...field, type: "number", required: true, "data-key": "number" }),
      only && html("button", submit, phrase(table, `${only} ${value}`)),
    ),
    !only && offers.map((offer) => amountButtons(table, offer, Math.round(Number(value)))),
  ];
}
