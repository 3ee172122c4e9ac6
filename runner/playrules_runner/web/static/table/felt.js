// The table top: the seats round it, and what is shared in the middle.

import { seating } from "./arrangement.js";
import { badge, counters } from "./counters.js";
import { byId, html, patch } from "./dom.js";
import { pickable } from "./picking.js";
import { sheet, sheetIsInPlay } from "./sheet.js";
import { capital, phrase, seatName, words } from "./wording.js";
import { zoneRows } from "./zones.js";

const LARGEST = 1.375;
const SMALLEST = 0.75;
const STEP = 0.125;

/** A variable that names a player, such as `dealer`, is that player's badge. `played_by` would not read as one. */
const isTitle = ({ vars, players }, key) => players.some(({ name }) => name === vars[key]) && !/_(by|to|of|from)$/.test(key);

function standing({ view, seats }, { name, active }) {
  const { bot, connected } = seats[name];
  return [name === view.seat && "you", bot ? "bot" : !connected && "away", !active && "out"].filter(Boolean).join(", ");
}

function seatElement(table, player, near = false) {
  const { view, scene, selection } = table;
  const { name } = player;
  const asked = Boolean(view.decision?.asked.includes(name));
  const token = `player:${name}`;
  const titles = Object.keys(view.vars).filter((key) => view.vars[key] === name && isTitle(view, key));
  const scores = view.players.some(({ score }) => score !== 0) ? { score: player.score } : {};
  const choice = !asked && !view.result && scene.choices.get(name)?.replace(`${name}: `, "");
  // Where the phase itself goes round, as a trick does, `turn` is only who began it.
  const interrupted = view.decision && !asked && !view.phases.at(-1)?.takes_turns;
  const picking = selection.asksFor(token) ? pickable(table, token) : null;
  const attributes = {
    class: ["seat", near ? "near" : "far", asked && "asked", !player.active && "out"],
    "aria-label": seatName(table, name),
    "data-key": name,
    "data-seat": name,
  };
  return html("section", attributes,
    html("div", { class: "who" },
      html(picking ? "button" : "div", { class: "plate", ...picking },
        html("span", { class: "avatar", "--hue": 35 + view.players.indexOf(player) * 67 }, name),
        seatName(table, name) !== name && html("bdi", { class: "name" }, seatName(table, name)),
        html("small", {}, standing(table, player)),
        asked && html("span", { class: "turn", role: "img", "aria-label": "to move" }, "◀"),
      ),
      html("div", { class: "counters" },
        view.result?.winners.includes(name) && badge("★ winner"),
        view.turn === name && interrupted && badge("turn"),
        titles.map((title) => badge(words(title), { "data-var": title })),
        player.team && html("span", { class: "counter" }, words(player.team)),
        counters(table, { ...scores, ...player.vars }),
      ),
      choice && html("span", { class: "choice", "data-key": "choice" }, phrase(table, choice)),
    ),
    html("div", { class: "holdings" }, zoneRows(table, view.zones.filter((zone) => zone.player === name))),
  );
}

function teamElement(table, team) {
  return html("section", { class: "team", "aria-label": words(team.name), "data-team": team.name },
    html("div", { class: "counters" }, html("b", {}, words(team.name)), counters(table, { score: team.score, ...team.vars })),
    zoneRows(table, table.view.zones.filter((zone) => zone.team === team.name && zone.player === null)),
  );
}

function centre(table) {
  const { view } = table;
  const phases = view.phases.map(({ name, number, takes_turns }) => words(name) + (number && !takes_turns ? ` ${number}` : ""));
  const shared = Object.entries(view.vars).filter(([key]) => !isTitle(view, key));
  return html("section", { id: "centre", "aria-label": "Middle of the table", "data-key": "centre" },
    html("div", { class: "counters" },
      html("span", { id: "phase" }, capital(phases.join(" › "))),
      counters(table, Object.fromEntries(shared)),
    ),
    view.teams.length > 0 && html("div", { class: "teams", "data-key": "teams" }, view.teams.map((team) => teamElement(table, team))),
    zoneRows(table, view.zones.filter((zone) => zone.player === null && zone.team === null)),
    sheetIsInPlay(table) && sheet(table),
    html("p", { id: "news" }, table.news.map((line) => html("span", {}, phrase(table, line)))),
  );
}

export function drawFelt(table) {
  const { bottom, ...sides } = seating(table.view);
  const side = ([name, players]) => html("div", { class: ["side", name] }, players.map((player) => seatElement(table, player)));
  patch(byId("felt"),
    html("div", { class: "others", "--seats": table.view.players.length - 1 }, Object.entries(sides).map(side)),
    centre(table),
    seatElement(table, bottom, true),
  );
  patch(byId("tally"), !sheetIsInPlay(table) && sheet(table));
}

/** Shrinks the pieces until all fit. They grow again only when asked, or they would change size at every move. */
export function fitFelt({ afresh = false, mayGrow = false } = {}) {
  const felt = byId("felt");
  const fits = (scale) => {
    felt.style.setProperty("--scale", scale);
    return felt.scrollHeight <= felt.clientHeight + 1;
  };
  const top = felt.scrollTop;
  felt.classList.remove("crowded");
  let scale = afresh ? LARGEST : Number(felt.style.getPropertyValue("--scale")) || LARGEST;
  // Growing takes more room than it needs, so that the next card does not undo it.
  if (mayGrow && scale + 2 * STEP <= LARGEST && fits(scale + 2 * STEP)) scale += STEP;
  while (!fits(scale) && scale > SMALLEST) scale -= STEP;
  felt.classList.toggle("crowded", felt.scrollHeight > felt.clientHeight + 1);
  felt.scrollTop = top;
}
