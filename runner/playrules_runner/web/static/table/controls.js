// The bar under the table: what is asked, the picks that are not on the table, and the buttons that play.

import { button, byId, html, patch } from "./dom.js";
import { ending } from "./ending.js";
import { pickable } from "./picking.js";
import { sortOf } from "./selection.js";
import { capital, meaning, phrase, seatName, words } from "./wording.js";

function moveButton(table, move, kind, primary) {
  const hinted = move.text === table.hint;
  const attributes = {
    class: [(table.hint ? hinted : primary) && "primary"],
    "data-key": `${kind} ${move.text}`,
    "data-move": kind,
    "data-text": move.text,
    title: move.about || null,
  };
  // `use slash slash 7S` says the kind once as a pick and once in the card's label.
  const kinds = move.parts.filter((part) => part.kind === "kind").map((part) => words(part.word));
  const label = kinds.reduce((text, name) => text.replace(`${name} ${name}`, name), words(move.label));
  return button("play", attributes, phrase(table, capital(label)), move.note && html("small", {}, phrase(table, move.note)));
}

function chipRow(name, chips) {
  return html("div", { class: "chips", role: "group", "aria-label": name, "data-key": name }, html("span", { class: "muted" }, name), chips);
}

function chips(table) {
  const { selection } = table;
  const chip = (token, word, attributes) =>
    html("button", { ...pickable(table, token), class: "chip", "data-key": token, title: meaning(table, word), ...attributes }, phrase(table, word));
  const action = (name) => chip(`action:${name}`, name, { tabindex: 0, "aria-pressed": String(selection.action === name) });
  const rows = [...selection.chips].map(([pick, all]) =>
    chipRow(words(pick.split(".").at(-1)), all.map(({ token, word }) => chip(token, word))),
  );
  return [selection.hasRivalActions && chipRow("action", selection.actions.map(action)), rows];
}

/** An offer's range as it is now set: which of its ranges, and the number in it. */
export function amountOf(table, offer) {
  const { index = 0, number } = table.amounts.get(offer.action) ?? {};
  const range = offer.ranges[index];
  return { ...range, index, number: number ?? range.low };
}

function slider(table, offer) {
  const { start, low, high, index, number } = amountOf(table, offer);
  const field = { min: low, max: high, value: number, "data-amount": offer.action, "aria-label": `${words(start)}, ${low} to ${high}` };
  const starts = offer.ranges.map((range, place) =>
    html("option", { value: place, selected: place === index }, `${words(range.start)} ${range.low}–${range.high}`),
  );
  return html("form", { class: "range", "data-key": `range ${offer.action}`, "data-range": offer.action },
    starts.length > 1 && html("select", { "data-start": offer.action, "aria-label": words(offer.action) }, starts),
    html("input", { ...field, type: "range", "data-key": `slider ${offer.action}` }),
    html("input", { ...field, type: "number", required: true, "data-key": `number ${offer.action}` }),
    html("button", { class: "primary", title: offer.about || null }, phrase(table, capital(`${start} ${number}`))),
  );
}

/** What to click next, from the sorts of thing that would lead on. */
function guidance({ selection, view }) {
  const names = { player: "a player", zone: "a pile", box: "a score box" };
  const name = (token, many) => {
    const dice = view.zones.some((zone) => zone.holds === "dice" && token.startsWith(`piece:${zone.name}:`));
    if (sortOf(token) === "piece" && !dice) return many ? "cards" : "a card";
    return dice ? "dice" : (names[sortOf(token)] ?? `the ${words(sortOf(token).split(/[:.]/).at(-1))}`);
  };
  if (selection.readings.length > 0) return "";
  const byAction = [...Map.groupBy(selection.fits, ({ move }) => move.action)];
  const advice = byAction.map(([action, fits]) => {
    const lacking = fits.flatMap(({ move, filled }) => move.slots.filter((_, index) => !filled[index]));
    const many = fits.some(({ move }) => move.slots.filter((slot) => slot.kind === "card").length > 1);
    const wanted = new Intl.ListFormat("en").format(new Set(lacking.map((slot) => name(slot.tokens[0], many))));
    // An `about` that quotes a move is telling how to type it.
    const { about } = fits[0].move;
    if (selection.empty && byAction.length === 1 && about && !about.includes("`")) return about;
    return `To ${words(action)}, ${selection.tokens.length > 0 ? "go on to " : ""}pick ${wanted}.`;
  });
  return advice.length > 2 ? "Pick an action, or anything that is highlighted." : advice.join(" ");
}

export function headline(table) {
  const { view, state, selection } = table;
  if (state.passing) return "You have nothing to answer with, and will pass.";
  if (selection.offers.length > 0) return view.decision?.prompt || "Your move.";
  const others = (view.decision?.asked ?? []).filter((seat) => seat !== view.seat);
  const watching = view.seat === null ? "You are watching. " : "";
  return others.length > 0 && table.settled ? `${watching}Waiting for ${others.join(", ")}…` : `${watching}…`;
}

function takeOvers(table) {
  const { seats, view } = table;
  if (view.seat === null) return null;
  if (seats[view.seat].bot) return button("take_back", { class: "primary" }, "Take your seat back");
  const abandoned = (view.decision?.asked ?? []).filter((seat) => seats[seat].can_take_over);
  return abandoned.map((seat) => takeOverButton(table, seat));
}

export const takeOverButton = (table, seat) =>
  button("take_over", { "data-name": seat, "data-key": `take_over ${seat}` }, `Let a bot play for ${seatName(table, seat)}`);

function turn(table) {
  const { selection, state } = table;
  const asked = selection.offers.length > 0;
  const readings = selection.readings;
  const onlyButtons = selection.moves.length === 0 && selection.offers.every((offer) => offer.ranges.length === 0);
  return [
    html("div", { class: "asking" },
      html("p", { id: "prompt", class: asked && "yours" }, phrase(table, headline(table))),
      html("p", { id: "advice", class: table.problem ? "error" : "muted", role: "status", "data-rule": table.problem?.rule },
        table.problem ? ["✕ ", phrase(table, table.problem.message)] : phrase(table, table.hint ? `Hint: ${table.hint}` : guidance(table)),
      ),
      state.fault && html("p", { class: "error fault" }, state.fault),
    ),
    html("div", { class: "picks" }, chips(table)),
    html("div", { class: "moves" },
      readings.map((move, index) => moveButton(table, move, "reading", index === 0)),
      !selection.empty && button("clear", { class: "quiet" }, "Clear"),
      selection.buttons.map((move) => moveButton(table, move, "whole", onlyButtons)),
      selection.offers.filter((offer) => offer.ranges.length > 0).map((offer) => slider(table, offer)),
      takeOvers(table),
    ),
    html("div", { class: "aids" },
      state.can_hint && asked && button("hint", { class: "quiet" }, "Hint"),
      state.can_undo && button("undo", { class: "quiet" }, "Undo"),
    ),
  ];
}

export function drawControls(table) {
  const { state } = table;
  const stopped = state.replay || table.view.result || (state.fault && state.offers.length === 0);
  patch(byId("controls"), stopped ? ending(table) : turn(table));
}
