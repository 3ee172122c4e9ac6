// The table top: the seats round it, and what is shared in the middle.

import { seating } from "./arrangement.js";
import { badge, counters } from "./counters.js";
import { button, byId, html, patch } from "./dom.js";
import { pickable } from "./picking.js";
import { lastTrickTitle } from "./question.js";
import { sheet, sheetIsInPlay } from "./sheet.js";
import { hueOf, label, nameOrYou, phrase, seatName } from "./wording.js";
import { MOST_SQUEEZED, zoneRows } from "./zones.js";

const LARGEST = 1.375;
const SMALLEST = 0.75;
const STEP = 0.125;

/** A variable that names a player, such as `dealer`, is that player's badge. `played_by` would not read as one. */
const isTitle = ({ vars, players }, key) => players.some(({ name }) => name === vars[key]) && !/_(by|to|of|from)$/.test(key);

const initial = (name) => name.match(/^(?:Bot|Player) (\d+)$/)?.[1] ?? [...name][0].toUpperCase();

function standing({ view, seats, display }, { name, active }) {
  const { bot, connected } = seats[name];
  const isPlain = seatName({ seats }, name).startsWith("Bot ") && name !== view.seat;
  return [bot ? !isPlain && "bot" : !connected && "away", !active && !display.captions.players[name] && "out"].filter(Boolean).join(", ");
}

const captions = (table, lines) => (lines ?? []).map((line) => html("span", { class: "counter said" }, phrase(table, line)));

/** The seat's name is beside it already. */
const bubble = (table, name, line) =>
  html("span", { class: "choice", "data-key": "choice" }, phrase(table, line.replace(new RegExp(`^${name} (?=\\p{Ll})`, "u"), "").replace(/\.$/, "")));

function seatElement(table, player, near = false) {
  const { view, scene, selection } = table;
  const { name } = player;
  const asked = table.settled && table.state.waiting.includes(name);
  const hasChosen = table.settled && !asked && Boolean(view.decision?.asked.includes(name));
  const title = nameOrYou(table, name);
  const token = `player:${name}`;
  const titles = Object.keys(view.vars).filter((key) => view.vars[key] === name && isTitle(view, key));
  const scores = !table.game.hide.includes("score") && view.players.some(({ score }) => score !== 0) ? { score: player.score } : {};
  const choice = !view.result && name !== view.seat && scene.choices.get(name);
  // Where the phase itself goes round, as a trick does, `turn` is only who began it.
  const interrupted = table.settled && view.decision && !asked && !hasChosen && !view.phases.at(-1)?.takes_turns;
  const picking = selection.asksFor(token) ? pickable(table, token) : null;
  const attributes = {
    class: ["seat", near ? "near" : "far", asked && "asked", !player.active && "out"],
    "aria-label": title,
    "data-key": name,
    "data-seat": name,
  };
  return html("section", attributes,
    html("div", { class: "who" },
      html(picking ? "button" : "div", { class: "plate", ...picking },
        html("span", { class: "avatar", "aria-hidden": "true", "--hue": hueOf(name) }, initial(seatName(table, name))),
        html("bdi", { class: "name" }, title),
        html("small", {}, standing(table, player)),
        asked && html("span", { class: "turn", role: "img", "aria-label": "to move" }, "◀"),
        hasChosen && html("span", { class: "ready", role: "img", "aria-label": "has chosen" }, "✓"),
      ),
      html("div", { class: "counters" },
        view.result?.winners.includes(name) && badge("★ winner"),
        view.turn === name && interrupted && badge("turn"),
        titles.map((title) => badge(label(title), { "data-var": title })),
        player.team && view.teams.length > 1 && html("span", { class: "counter" }, label(player.team)),
        counters(table, { ...scores, ...player.vars }),
        captions(table, table.display.captions.players[name]),
      ),
    ),
    html("div", { class: "holdings" }, zoneRows(table, view.zones.filter((zone) => zone.player === name))),
    choice && bubble(table, name, choice),
  );
}

function teamElement(table, team) {
  return html("section", { class: "team", "aria-label": label(team.name), "data-team": team.name },
    html("div", { class: "counters" }, html("b", {}, label(team.name)), counters(table, { ...(!table.game.hide.includes("score") && { score: team.score }), ...team.vars })),
    zoneRows(table, table.view.zones.filter((zone) => zone.team === team.name && zone.player === null)),
  );
}

function centre(table) {
  const { view } = table;
  const { title, captions: { game: lines } } = table.display;
  const shared = Object.entries(view.vars).filter(([key]) => !isTitle(view, key));
  return html("section", { id: "centre", "aria-label": "Middle of the table", "data-key": "centre" },
    html("div", { class: "counters" },
      html("span", { id: "phase" }, title.map((words, place) => [place > 0 && " · ", phrase(table, words)])),
      counters(table, Object.fromEntries(shared)),
      captions(table, lines),
      table.scene.lastTrick && button("last_trick", { class: "counter", "aria-haspopup": "dialog" }, `See ${lastTrickTitle(table).toLowerCase()}`),
    ),
    view.teams.length > 0 && html("div", { class: "teams", "data-key": "teams" }, view.teams.map((team) => teamElement(table, team))),
    zoneRows(table, view.zones.filter((zone) => zone.player === null && zone.team === null)),
    sheetIsInPlay(table) && sheet(table),
    html("div", { id: "news", class: table.news.isOld && "old", "data-key": "news" },
      table.news.shown.map((lines) => html("p", {}, lines.map((line) => [html("span", {}, phrase(table, line)), " "]))),
    ),
  );
}

function layOut(table) {
  const { bottom, ...sides } = seating(table.view);
  const side = ([name, players]) => html("div", { class: ["side", name] }, players.map((player) => seatElement(table, player)));
  patch(byId("felt"),
    html("div", { class: ["others", table.view.players.length > 4 && "many"], "--seats": table.view.players.length - 1 }, Object.entries(sides).map(side)),
    centre(table),
    seatElement(table, bottom, true),
  );
  patch(byId("tally"), !sheetIsInPlay(table) && sheet(table));
}

/** Shrinks the pieces until all fit. They grow again only when asked, or they would change size at every move. */
export function drawFelt(table, { afresh = false, mayGrow = false }) {
  const felt = byId("felt");
  const fits = (scale) => {
    felt.style.setProperty("--scale", scale);
    return felt.scrollHeight <= felt.clientHeight + 1;
  };
  const top = felt.scrollTop;
  felt.classList.remove("crowded");
  if (afresh || mayGrow) {
    felt.classList.remove("tight", "squeezed");
    table.squeeze = 0;
  }
  layOut(table);
  let scale = afresh ? LARGEST : Number(felt.style.getPropertyValue("--scale")) || LARGEST;
  // Growing takes more room than it needs, so that the next card does not undo it.
  if (mayGrow && scale + 2 * STEP <= LARGEST && fits(scale + 2 * STEP)) scale += STEP;
  while (!fits(scale) && scale > SMALLEST) scale -= STEP;
  if (!fits(scale)) felt.classList.add("tight");
  while (!fits(scale) && table.squeeze < MOST_SQUEEZED) {
    felt.classList.add("squeezed");
    table.squeeze++;
    layOut(table);
  }
  felt.classList.toggle("crowded", felt.scrollHeight > felt.clientHeight + 1);
  felt.scrollTop = top;
}
