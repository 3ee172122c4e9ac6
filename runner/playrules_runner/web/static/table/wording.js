// Names and values as a person would say them.

import { html } from "./dom.js";
import { addressed } from "./grammar.js";
import { SUITS, suitSign } from "./suits.js";

const RANKS = new Map(Object.entries({ A: "ace", K: "king", Q: "queen", J: "jack", N: "knight" }));

export const words = (name) => String(name).replaceAll("_", " ");

let labels = new Map();

export const learnLabels = (game) => (labels = new Map(Object.entries(game.labels)));

/** A name of the rule file's, in the words that it gives it. */
export const label = (name) => labels.get(name) ?? words(name);

/** An ending may share its name with an action, such as `fold`. */
export const endingLabel = (name) => labels.get(`${name} ending`) ?? label(name);

export const quoted = (text) => text.replace(/`([^`]*)`/g, "“$1”");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function zoneTitle(zone) {
  const isAlone = zone.number === null || zone.isOnlyPile;
  return label(zone.kind) + (isAlone ? "" : ` ${zone.label ?? zone.number}`);
}

export function valueText(value) {
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) {
    const runs = [...Map.groupBy(value, (item, place) => (typeof item === "string" ? item : place)).values()];
    const isTally = runs.some((alike) => alike.length > 2);
    const texts = isTally ? runs.map((alike) => valueText(alike[0]) + (alike.length > 1 ? ` ×${alike.length}` : "")) : value.map(valueText);
    return texts.join(value.some((item) => typeof item === "object") ? "; " : ", ");
  }
  if (typeof value !== "object") return label(value);
  if (value.kind && value.cards) return `${label(value.kind)} ${value.cards.map(valueText).join(" ")}`;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return value.text ?? fields.map(([name, field]) => `${words(name)} ${valueText(field)}`).join(", ");
}

/** What a screen reader says for a piece. */
export function pieceName(piece, holds = "cards") {
  if (!piece) return holds === "dice" ? "hidden die" : "face-down card";
  if ("face" in piece) return `die showing ${words(piece.text)}`;
  const rank = RANKS.get(piece.rank) ?? piece.rank;
  const index = piece.suit ? [rank, piece.suit].filter(Boolean).join(" of ") : !piece.kind && rank;
  return words([piece.kind && label(piece.kind), index].filter(Boolean).join(", ") || piece.label);
}

export function seatName({ seats }, seat) {
  const { name, bot } = seats[seat] ?? {};
  return name && name !== seat ? name : `${bot ? "Bot" : "Player"} ${seat.slice(1)}`;
}

export const hueOf = (seat) => 35 + (seat.slice(1) - 1) * 67;

export const nameOrYou = (table, seat) => (seat === table.view.seat ? "You" : seatName(table, seat));

/** A line as nodes, with suit signs in its cards and names for its seats. */
export function mentions(table, line) {
  return words(quoted(line)).split(/([\p{L}\p{N}]+(?:\.\d+)?)/u).map((word) => {
    if (Object.hasOwn(table.seats, word)) return html("bdi", { "--hue": hueOf(word) }, seatName(table, word));
    const card = table.cards.get(word);
    const suit = SUITS.get(card?.suit);
    if (suit && card.rank) return html("span", { class: ["mention", suit.ink], "data-said": pieceName({ ...card, kind: null }) }, card.rank, suit.sign ?? suitSign(card.suit));
    if (card?.kind && !card.suit && word !== card.kind && /joker/.test(card.kind)) return html("span", { class: "mention black" }, label(card.kind));
    if (card?.rank && card.suit && !card.kind) return `${label(card.suit)} ${label(card.rank)}`;
    return word.replace(/^(\D+)\.(\d+)$/, "$1 $2");
  });
}

/** The same, said to the person at this page. */
export const phrase = (table, line) => mentions(table, addressed(line, table.view.seat));

/** The same as plain text, with each card's name in full. */
export function spoken(table, line) {
  const parts = phrase(table, line);
  const isBetweenCards = (place) => parts[place] === " " && parts[place - 1]?.dataset?.said && parts[place + 1]?.dataset?.said;
  return parts.map((part, place) => (isBetweenCards(place) ? ", " : (part.dataset?.said ?? part.textContent ?? part))).join("");
}

/** An action's button, before any pick is made. */
export const actionTitle = ({ display }, action) => capital(display.actions[action]?.label ?? label(action));

/** A word of a move's text, which may be a path such as `P2.hand.3`. */
export const pickWords = (word) => word.replace(/^(P\d+)\./, "$1's.").split(".").map(label).join(" ");

export function moveWords(table, move) {
  // `use slash slash 7S` says the kind once as a pick and once in the card's label.
  const kinds = new Set(move.parts.filter((part) => part.kind === "kind").map((part) => part.word));
  const picks = move.label.split(" ").slice(1).filter((word, place, all) => !(kinds.has(word) && all[place + 1] === word));
  const text = picks.map(pickWords).join(" ");
  const single = [...kinds].reduce((rest, kind) => rest.replace(`${label(kind)} ${label(kind)}`, label(kind)), text);
  return `${actionTitle(table, move.action)} ${single.replace(/^(1 [a-z ]*[^su])s$/, "$1")}`.trim();
}

/** The glossary's entry for a name, if it has one. */
export const meaning = ({ game }, name) => (Object.hasOwn(game.glossary, name) ? game.glossary[name] : null);
