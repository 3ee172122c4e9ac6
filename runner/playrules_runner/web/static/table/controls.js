// The bar under the table: what is asked, the picks that are not on the table, and the buttons that play.

import { amountControls } from "./amounts.js";
import { suitsOf } from "./arrangement.js";
import { button, byId, html, patch } from "./dom.js";
import { ending } from "./ending.js";
import { pickable } from "./picking.js";
import { sortOf } from "./selection.js";
import { actionTitle, label, meaning, moveWords, phrase, pickWords, seatName, spoken } from "./wording.js";

/** Up to this many actions keep a button while they are not legal. */
const MOST_IDLE = 6;
/** Names of picks that say nothing to a player. */
const VAGUE = /^(what|which|who|whom|where|it|one|thing|choice|.)$/;

function moveButton(table, move, kind, primary, title = moveWords(table, move)) {
  const hinted = move.text === table.hint;
  const note = !title.includes(move.note) && move.note;
  const attributes = {
    class: [(table.hint ? hinted : primary) && "primary"],
    "data-key": `${kind} ${move.action === table.selection.holding?.action ? move.action : move.text}`,
    "data-move": kind,
    "data-text": move.text,
    "data-confirm": table.display.actions[move.action]?.confirm,
    "aria-label": spoken(table, [title, note].filter(Boolean).join(", ")),
    title: move.about || null,
  };
  return button("play", attributes, html("span", {}, phrase(table, title)), note && html("small", {}, phrase(table, note)));
}

function wholeButton(table, move) {
  const { selection, display } = table;
  const onlyButtons = selection.moves.length === 0 && selection.offers.every((offer) => offer.ranges.length === 0);
  return moveButton(table, move, "whole", onlyButtons && !display.actions[move.action]?.confirm);
}

function rollButton(table) {
  const { roll, holding } = table.selection;
  const title = actionTitle(table, holding.action);
  if (!roll) return idleButton(table, holding.action);
  const count = roll.parts.length;
  return moveButton(table, roll, "whole", true, `${title} ${roll.slots.length === 0 ? "all" : `${count} ${count === 1 ? "die" : "dice"}`}`);
}

const idleButton = (table, action) =>
  html("button", { type: "button", disabled: true, "data-key": `idle ${action}`, "data-idle": action }, phrase(table, actionTitle(table, action)));

/** A place for each action with no picks, in the rule file's order, whether or not it is legal, so that none takes another's. */
function standing(table) {
  const { selection, display, game } = table;
  const actions = [...new Set([...Object.keys(display.actions), ...selection.offers.map(({ action }) => action)])];
  const hasNoPicks = (action) => Object.hasOwn(game.actions, action);
  const keepsPlaces = actions.filter(hasNoPicks).length <= MOST_IDLE;
  return actions.flatMap((action) => {
    if (action === selection.holding?.action) return rollButton(table);
    const moves = selection.buttons.filter((move) => move.text === action);
    if (moves.length > 0) return moves.map((move) => wholeButton(table, move));
    return keepsPlaces && hasNoPicks(action) && !selection.offers.some((offer) => offer.action === action) ? idleButton(table, action) : [];
  });
}

function pickTitle(pick, kind) {
  const name = pick.split(".").at(-1);
  return VAGUE.test(name) ? { kind: "card", bool: "answer" }[kind] ?? label(kind) : label(name);
}

function chipRow(name, chips) {
  return html("div", { class: "chips", role: "group", "aria-label": name, "data-key": name }, html("span", { class: "muted" }, name), chips);
}

function chips(table) {
  const { selection } = table;
  const chip = (token, word, attributes, title = pickWords(word)) =>
    html("button", { ...pickable(table, token), class: "chip", "data-key": token, title: meaning(table, word), ...attributes }, phrase(table, title));
  const action = (name) => chip(`action:${name}`, name, { tabindex: 0, "aria-pressed": String(selection.action === name) }, actionTitle(table, name));
  const suits = suitsOf(table.game.cards);
  const inOrder = (all) => (all.every(({ word }) => suits.includes(word)) ? all.toSorted((a, b) => suits.indexOf(a.word) - suits.indexOf(b.word)) : all);
  const rows = [...selection.chips].map(([pick, all]) =>
    chipRow(pickTitle(pick, all[0].kind), inOrder(all).map(({ token, word }) => chip(token, word))),
  );
  const rivals = selection.rivalActions;
  return [rivals.length > 0 && chipRow("action", rivals.map(action)), rows];
}

/** What to click next, from the sorts of thing that would lead on. */
function guidance(table) {
  const { selection, view } = table;
  const names = { player: "a player", zone: "a pile", box: "a score box" };
  const name = ({ tokens: [token], pick, kind }, many) => {
    const dice = view.zones.some((zone) => zone.holds === "dice" && token.startsWith(`piece:${zone.name}:`));
    if (sortOf(token) === "piece" && !dice) return many ? "cards" : "a card";
    const title = pickTitle(pick, kind);
    return dice ? "dice" : (names[sortOf(token)] ?? `${title === "card" ? "a" : "the"} ${title}`);
  };
  if (selection.readings.length > 0) return "";
  if (selection.holdsOnly) {
    const others = selection.actions.filter((action) => action !== selection.holding.action);
    const instead = others.length > 0 ? `, or ${others.map((action) => actionTitle(table, action).toLowerCase()).join(" or ")}` : "";
    return selection.roll ? `Pick the dice to hold${instead}.` : `Let go of a die to roll it${instead}.`;
  }
  const byAction = [...Map.groupBy(selection.fits, ({ move }) => move.action)];
  const advice = byAction.map(([action, fits]) => {
    const lacking = fits.flatMap(({ move, filled }) => move.slots.filter((_, index) => !filled[index]))
      // A card says what kind it is.
      .filter((slot, _, all) => slot.kind !== "kind" || !all.some(({ kind }) => kind === "card"));
    const many = fits.some(({ move }) => move.slots.filter((slot) => slot.kind === "card").length > 1);
    const wanted = new Intl.ListFormat("en").format(new Set(lacking.map((slot) => name(slot, many))));
    // An `about` that quotes a move is telling how to type it.
    const { about } = fits[0].move;
    if (selection.empty && byAction.length === 1 && about && !about.includes("`")) return about;
    return `${actionTitle(table, action)}: ${selection.tokens.length > 0 ? "go on to " : ""}pick ${wanted}.`;
  });
  return advice.length > 2 ? `Pick ${selection.rivalActions.length > 0 ? "an action, or " : ""}anything that is highlighted.` : advice.join(" ");
}

export function headline(table) {
  const { view, state, selection } = table;
  if (table.paused) return "Tap the table to go on.";
  if (state.passing && table.settled) return "You have nothing to answer with, and will pass.";
  if (selection.offers.length > 0) return view.decision?.prompt || "Your move.";
  const others = new Intl.ListFormat("en").format(state.waiting.filter((seat) => seat !== view.seat));
  const watching = view.seat === null ? "You are watching. " : "";
  return others && table.settled ? `${watching}Waiting for ${others}…` : `${watching}…`;
}

function hintWords(table) {
  const { selection, hint } = table;
  const move = [...selection.buttons, ...selection.moves].find(({ text }) => text === hint);
  return `Hint: ${moveWords(table, move ?? { action: hint.split(" ")[0], label: hint, parts: [] })}`;
}

const advice = (table) => table.problem?.message ?? (table.hint ? hintWords(table) : guidance(table));

/** The advice, or else the buttons that the picks have brought up, which only the eye would notice. */
export function adviceToHear(table) {
  const { readings, obvious } = table.selection;
  const written = advice(table);
  if (written || readings.length === 0) return written;
  const ready = new Intl.ListFormat("en", { type: "disjunction" }).format(readings.map((move) => moveWords(table, move)));
  const hasToken = table.selection.tokens.length > 0;
  return `Ready: ${ready}.${obvious && hasToken ? " Enter on a pick plays it." : ""}`;
}

function takeOvers(table) {
  const { seats, view } = table;
  if (seats[view.seat]?.bot) return button("take_back", { class: "primary" }, "Take your seat back");
  const abandoned = table.state.waiting.filter((seat) => seats[seat].can_take_over);
  return abandoned.map((seat) => takeOverButton(table, seat));
}

const takeOverButton = (table, seat) =>
  button("take_over", { "data-name": seat, "data-key": `take_over ${seat}` }, `Let a bot play for ${seatName(table, seat)}`);

function turn(table) {
  const { selection, state } = table;
  const asked = selection.offers.length > 0;
  const readings = selection.readings;
  const buttons = table.paused ? [button("resume", { class: "primary" }, "Continue")] : standing(table);
  return [
    html("div", { class: "asking" },
      html("p", { id: "prompt", class: asked && "yours" }, phrase(table, headline(table))),
      html("p", { id: "advice", class: table.problem ? "error" : "muted", "data-rule": table.problem?.rule },
        table.problem && "✕ ", phrase(table, advice(table)),
      ),
      state.fault && html("p", { class: "error fault" }, state.fault),
    ),
    html("div", { class: "picks" }, chips(table)),
    html("div", { class: "moves" },
      html("div", { class: "readings", "data-key": "readings" },
        readings.map((move, index) => moveButton(table, move, "reading", index === 0)),
        !selection.empty && !selection.holdsOnly && button("clear", { class: "quiet" }, "Clear"),
        selection.buttons.filter((move) => move.text !== move.action).map((move) => wholeButton(table, move)),
        takeOvers(table),
      ),
      html("div", { class: "ranges", "data-key": "ranges" }, amountControls(table)),
      buttons.length > 0 && html("div", { class: "standing", "data-key": "standing", "--count": buttons.length }, buttons),
    ),
    html("div", { class: "aids" },
      table.unattended.available
        ? button("unattended", { class: "quiet toggle", "aria-pressed": String(table.unattended.on) }, "Play by itself")
        : table.view.seat !== null && button("hint", { class: "quiet", disabled: !(state.can_hint && asked) }, "Hint"),
      state.can_undo && !table.unattended.available && button("undo", { class: "quiet" }, "Undo"),
    ),
  ];
}

export function drawControls(table) {
  const { state } = table;
  const stopped = state.replay || table.view.result || (state.fault && state.offers.length === 0);
  patch(byId("controls"), stopped ? ending(table) : turn(table));
}
