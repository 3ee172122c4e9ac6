// A card that is pointed at, pressed or focused is shown large, with what the glossary says of it.

import { designOf } from "./custom.js";
import { byId, html, patch } from "./dom.js";
import { face, isNamed } from "./faces.js";
import { capital, label, meaning, phrase } from "./wording.js";

function termsOf(table, card) {
  const values = Object.values(card.attributes ?? {}).flat();
  return [...new Set(values)].filter((term) => term !== card.kind && meaning(table, term));
}

/** The same for a screen reader, which has the name and the numbers already. */
export const description = (table, card) =>
  [designOf(card).about, ...termsOf(table, card).map((term) => `${capital(label(term))}: ${meaning(table, term)}`)].join(" ").trim();

function about(table, card) {
  return [
    html("div", { class: "enlarged" }, face(card)),
    termsOf(table, card).map((term) => html("p", {}, html("b", {}, `${capital(label(term))}: `), meaning(table, term))),
  ];
}

/** Explains the piece that this element is in, or hides the note if there is nothing to say. */
export function showHelp(table, element) {
  const [help, piece] = [byId("help"), element?.closest?.("[data-piece], [data-note]")];
  const card = table.described.get(piece?.dataset.item) ?? table.cards.get(piece?.dataset.piece);
  const note = table.selection.empty && piece?.dataset.note;
  help.hidden = !isNamed(card) && !note;
  if (help.hidden) return;
  patch(help, isNamed(card) && about(table, card), note && html("p", {}, phrase(table, note)));
  (piece.closest("dialog") ?? document.body).append(help);
  const [box, own] = [piece.getBoundingClientRect(), help.getBoundingClientRect()];
  const within = (place, size, room) => Math.max(6, Math.min(place, room - size - 6));
  const [above, below] = [box.top - own.height - 18, box.bottom + 8];
  const isBeside = above < 6 && below + own.height > innerHeight;
  const beside = box.right + own.width + 16 < innerWidth ? box.right + 10 : box.left - own.width - 10;
  const left = isBeside ? beside : box.x + (box.width - own.width) / 2;
  const top = isBeside ? box.y + (box.height - own.height) / 2 : above < 6 ? below : above;
  help.style.translate = `${within(left, own.width, innerWidth)}px ${within(top, own.height, innerHeight)}px`;
}
