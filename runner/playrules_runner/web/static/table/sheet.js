// The score card: a small table for each scoring group.

import { html } from "./dom.js";
import { pickable } from "./picking.js";
import { capital, meaning, seatName, words } from "./wording.js";

/** A card with boxes to fill lies on the table. One that only adds up points stays beside the log. */
export const sheetIsInPlay = ({ view, selection }) =>
  selection.asksFor("box:") || view.players.some((player) => player.sheet.some((group) => group.once_each));

function box(table, player, name, points) {
  const token = `box:${name}`;
  if (player.name !== table.view.seat || !table.selection.asksFor(token)) return points;
  if (points !== null && !table.selection.offered.has(token)) return points;
  const note = table.selection.noteFor(token);
  const attributes = { ...pickable(table, token), class: note === "0" && "nothing", "aria-label": `${words(name)} ${note}` };
  return html("button", attributes, note || (table.selection.offered.has(token) ? "+" : "–"));
}

function groupTable(table, { name, boxes, bonus }) {
  const { players, seat } = table.view;
  const groupOf = (player) => player.sheet.find((group) => group.name === name);
  const row = (title, cell, attributes = {}) =>
    html("tr", attributes,
      html("th", { scope: "row", title: meaning(table, title) }, capital(words(title))),
      players.map((player) => html("td", { class: player.name === seat && "mine" }, groupOf(player) && cell(groupOf(player), player))),
    );
  const heads = players.map(({ name }) => html("th", { scope: "col", title: seatName(table, name) }, name === seat ? "You" : name));
  return html("table", { "aria-label": words(name) },
    html("thead", {}, html("tr", {}, html("th", {}, words(name)), heads)),
    html("tbody", {},
      Object.keys(boxes).map((key) => row(key, (group, player) => box(table, player, key, group.boxes[key]), { "data-box": key })),
      bonus !== null && row("bonus", (group) => group.bonus, { class: "sum" }),
      Object.keys(boxes).length > 1 && row("total", (group) => group.total, { class: "sum" }),
    ),
  );
}

export function sheet(table) {
  const groups = table.view.players.find((player) => player.sheet.length > 0)?.sheet;
  if (!groups) return null;
  const attributes = { class: "sheet", "aria-label": "Score card", "data-key": "sheet", "--players": table.view.players.length };
  return html("section", attributes, groups.map((group) => groupTable(table, group)));
}
