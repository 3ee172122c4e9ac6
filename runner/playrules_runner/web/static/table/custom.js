// @ts-check
// The face of a card that a rule file has made up: its name, numbers, text, colour and picture.

import { html } from "./dom.js";
import { SUITS, suitSign } from "./suits.js";
import { capital, label } from "./wording.js";

/** @typedef {{ about: string, picture: string | null, colour: string | null, shows: [string, string][] }} Design */

/** @type {Map<string, Design>} */
let designs = new Map();

export function learnDesigns({ cards, faces }, token) {
  const design = (face, index) => ({ ...face, picture: face.picture && `/t/${token}/picture/${index}` });
  designs = new Map(cards.map((card, index) => [card.label, design(faces[index], index)]));
}

/** @param {string} address */
export function forgetPicture(address) {
  for (const design of designs.values()) if (design.picture === address) design.picture = null;
}

/** @returns {Design} */
export const designOf = (card) => designs.get(card.label) ?? { about: "", picture: null, colour: null, shows: [] };

/** Only a name or a hex code, so that a rule file's text cannot bring other CSS with it. */
const isColour = (text) => /^(#[\da-f]{3,8}|[a-z]+)$/i.test(text ?? "") && CSS.supports("color", text);

const isNumber = ([, text]) => /^[-+]?\d+(\.\d+)?$/.test(text);

/** Its own colour, or its suit's if that names one. Otherwise cards of one sort get the same. */
function colourOf(card, name) {
  const { colour, shows } = designOf(card);
  const own = [SUITS.has(card.suit) ? null : colour, card.suit].find(isColour);
  if (own) return own;
  const family = shows.find((shown) => !isNumber(shown))?.[1] ?? card.suit ?? name;
  const hue = [...family].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);
  return `hsl(${hue} 55% 45%)`;
}

const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** A word's width on a card, in letters of ordinary width. */
function widthOf(word) {
  pen.font = `700 100px ${getComputedStyle(document.body).getPropertyValue("--serif")}`;
  return pen.measureText(capital(word)).width / 66;
}

export function customCard(card, ink) {
  const { about, picture, shows } = designOf(card);
  const name = label(card.kind ?? card.rank ?? card.label);
  const suit = SUITS.has(card.suit) ? suitSign(card.suit) : card.suit && label(card.suit);
  // The type is sized so that the longest word fits on a line, and the whole name on two or three.
  const letters = Math.max(name.length > 2 ? 7.5 : 2.5, name.length / 2.2, ...name.split(/[ -]/).map(widthOf));
  const numbers = shows.filter((shown) => isNumber(shown) && shown[0] !== name);
  const traits = shows.filter((shown) => !isNumber(shown)).map(([title, text]) => text || title);
  const number = ([title, text]) => html("span", { class: "number" }, html("i", {}, title), " ", html("b", {}, text));
  const isPlain = !about && !picture && numbers.length === 0;
  return html(
    "span",
    { class: ["card named", ink, isPlain && "plain"], "--colour": colourOf(card, name), "--letters": letters },
    (suit || (card.kind && card.rank)) && html("span", { class: "index" }, card.kind && card.rank, suit),
    html("span", { class: ["name", name === name.toLowerCase() && "lower"] }, name),
    numbers.length > 0 && html("span", { class: "numbers" }, numbers.map(number)),
    picture && html("img", { class: "art", src: picture, alt: "", draggable: "false" }),
    html("span", { class: "text" }, about),
    traits.length > 0 && html("span", { class: "traits" }, traits.join(" · ")),
  );
}
