// The note beside a card that is pointed at, touched or focused: its attributes and what the glossary says.

import { byId, html, patch } from "./dom.js";
import { isNamed, traitsOf } from "./faces.js";
import { capital, meaning, phrase, pieceName, valueText, words } from "./wording.js";

function about(table, card) {
  const traits = traitsOf(card);
  const terms = traits.flatMap(([, value]) => value).filter((term) => meaning(table, term));
  return [
    html("b", {}, capital(pieceName(card))),
    html("p", {}, meaning(table, card.kind)),
    terms.map((term) => html("p", {}, html("b", {}, `${capital(words(term))}: `), meaning(table, term))),
    html("p", { class: "muted" }, traits.map(([name, value]) => `${words(name)}: ${valueText(value)}`).join(" · ")),
  ];
}

/** Explains the piece that this element is in, or hides the note if there is nothing to say. */
export function showHelp(table, element) {
  const [help, piece] = [byId("help"), element?.closest?.("[data-piece]")];
  const card = table.described.get(piece?.dataset.item) ?? table.cards.get(piece?.dataset.piece);
  const note = table.selection.empty && piece?.dataset.note;
  document.querySelector("[aria-describedby=help]")?.removeAttribute("aria-describedby");
  help.hidden = !isNamed(card) && !note;
  if (help.hidden) return;
  patch(help, isNamed(card) && about(table, card), note && html("p", {}, phrase(table, note)));
  (piece.closest("dialog") ?? document.body).append(help);
  piece.setAttribute("aria-describedby", "help");
  const [box, own] = [piece.getBoundingClientRect(), help.getBoundingClientRect()];
  const left = Math.max(6, Math.min(box.x + (box.width - own.width) / 2, innerWidth - own.width - 6));
  const above = box.top - own.height - 18;
  help.style.translate = `${left}px ${above > 0 ? above : box.bottom + 8}px`;
}
