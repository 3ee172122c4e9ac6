// Zones and the pieces in them.

import { isHeld, layoutOf, rowsOf, spread, turnsOf } from "./arrangement.js";
import { counters, setOnly } from "./counters.js";
import { designOf } from "./custom.js";
import { button, html } from "./dom.js";
import { face, isNamed, isTile } from "./faces.js";
import { description } from "./help.js";
import { pickable, rankToken, tapMove } from "./picking.js";
import { pieceToken } from "./selection.js";
import { actionTitle, label, meaning, nameOrYou, phrase, pieceName, seatName, zoneTitle } from "./wording.js";

export const MOST_SQUEEZED = 3;

const playsOnTap = (move) => ({ "data-do": "play", "data-text": move.text, "data-pick": "open", tabindex: -1 });

/** A pile of a supply is picked by its top card. */
const isStall = ({ selection }, zone) => Boolean(zone.key) && zone.size > 0 && zone.player === null && selection.asksFor(`zone:${zone.name}`);

function pieceButton(table, zone, { id, piece, place, by, received, copies }) {
  const { selection, view } = table;
  const token = pieceToken(zone.name, place);
  const standsFor = isStall(table, zone) && !selection.offered.has(token) ? `zone:${zone.name}` : (rankToken(table, zone, piece) ?? token);
  const picking = pickable(table, token, standsFor);
  const triable = Boolean(piece) && [null, view.seat].includes(zone.player) && selection.asksFor(token);
  const draw = !triable && !picking["data-pick"] && tapMove(table, zone);
  const chosen = table.isChosen(token);
  const isNew = received && !table.scene.zones.get(zone.name).every((item) => item.received);
  const held = selection.isHold(token) && selection.has(token);
  const clue = zone.clues?.find((each) => each.place === place)?.text;
  const marks = [...counters(table, setOnly(piece?.vars)), ...(clue ? [html("span", { class: "counter clue" }, clue)] : [])];
  const note = selection.noteFor(standsFor);
  const states = [copies && `${copies} left`, piece?.remembered && "face down", by && `played by ${nameOrYou(table, by)}`, chosen && "chosen", isNew && "new", held && "held"];
  const design = isNamed(piece) ? designOf(piece) : { shows: [] };
  const spoken = [pieceName(piece, zone.holds), ...states, ...design.shows.map((shown) => shown.join(" ").trim()), note];
  const attributes = {
    ...picking,
    ...(draw && playsOnTap(draw)),
    class: ["piece", piece?.remembered && "remembered", chosen && "chosen", isNew && "received", held && "kept"],
    "data-key": `item ${id}`,
    "data-item": id,
    "data-piece": piece?.text,
    "data-note": note || clue || null,
    "data-readable": isNamed(piece),
    "data-drag": zone.holds === "cards" && Boolean(draw || triable || picking["data-pick"]),
    "aria-label": [draw && `${actionTitle(table, draw.action)}: ${zoneTitle(zone)}`, ...spoken, ...marks.map((mark) => mark.textContent)].filter(Boolean).join(", "),
    "aria-description": (isNamed(piece) && description(table, piece)) || null,
    "aria-hidden": !piece && !clue && !draw && !picking["data-pick"] ? "true" : null,
    tabindex: isNamed(piece) ? 0 : picking.tabindex,
  };
  return html("button", attributes,
    face(piece, zone.holds),
    marks.length > 0 && html("span", { class: "marks" }, marks),
    copies && html("span", { class: "copies" }, copies),
  );
}

/** Slots for the items. In a shared zone, each play is set apart and has its player's name. */
function slots(table, items, draw, named, turns) {
  return items.map((item, index) => {
    const [before, after] = [items[index - 1], items[index + 1]];
    const ends = named && after && (item.by || after.by) && after.play !== item.play;
    const starts = named && item.by && before?.play !== item.play;
    const tag = starts && html("span", { class: "by" }, nameOrYou(table, item.by));
    return html("span", { class: ["slot", ends && "ends", !item.piece && "down", turns?.[index] && "turned"], "data-key": item.id }, draw(item), tag);
  });
}

/** A hand that has all been shown lies face up while play has stopped, as at a showdown. */
function turnedUp(table, zone, items) {
  const isStopped = table.paused || table.view.result;
  // One's own cards have places, which `known` does not give.
  if (!isStopped || zone.player === table.view.seat || items.length === 0 || zone.known.length !== items.length || items.some(({ piece }) => piece)) return null;
  const pieces = zone.known.map((text) => (zone.holds === "dice" ? { text, label: text, face: text } : cardNamed(table, text)));
  return pieces.every(Boolean) ? items.map((item, place) => ({ ...item, piece: pieces[place] })) : null;
}

/** By the words that `known` uses, which have the kind as well as the rank and suit. */
const cardNamed = ({ game }, words) => game.cards.find(({ text, kind }) => words === text || words === `${kind}_${text}`);

/** As room runs short, the seats' piles become lists of names, then others' cards in play, and last one's own. */
function isListed(table, zone, named, isPile) {
  const { view, squeeze, hasNamedCards } = table;
  const mine = zone.player === view.seat;
  if (zone.player === null || zone.holds === "dice") return false;
  if (hasNamedCards && (zone.layout === "column" || (isPile && squeeze >= 1))) return true;
  if (zone.layout !== "fan") return !zone.layout && named && !(mine && isHeld(zone));
  return named && (mine ? !isHeld(zone) && squeeze >= 3 : squeeze >= 2 || view.players.length > 2);
}

/** A pile for a suit that this set-up has no cards of. */
function isLeftOut({ game, view }, zone) {
  const isSuit = ({ key }) => game.cards.some(({ suit }) => suit === key);
  return !isSuit(zone) && view.zones.some((other) => other.kind === zone.kind && isSuit(other));
}

function remembered(table, zone, isShown) {
  const known = isShown || zone.pieces.some((piece) => piece?.remembered) ? [] : zone.known;
  const clues = Map.groupBy((zone.clues ?? []).filter(({ place, text }) => place === null && text), ({ text }) => text);
  const name = (text) => cardNamed(table, text)?.label ?? label(text);
  const copies = [...Map.groupBy(known, name)].map(([text, alike]) => (alike.length > 1 ? `${text} ×${alike.length}` : text));
  const facts = [copies.join(table.hasNamedCards ? ", " : " "), ...[...clues].map(([text, alike]) => `${alike.length} ${text}`)].filter(Boolean);
  if (facts.length === 0) return null;
  return html("div", { class: "known", "data-known": zone.name }, "holds ", phrase(table, facts.join("; ")));
}

/** A numbered pile is known by its place, and a pile of one kind by its card. */
function caption(table, zone, size, drawn, listed) {
  const lines = table.display.captions.zones[zone.name];
  const isOneOfRow = zone.number !== null && !zone.isOnlyPile;
  const isOwnHand = isHeld(zone) && zone.player === table.view.seat && zone.kind === "hand";
  const isSaid = lines?.some((line) => line.includes(label(zone.kind).replace(/s$/, "")));
  const title = !isOneOfRow || listed ? !isOwnHand && !isSaid && zoneTitle(zone) : zone.key && size === 0 && zone.label;
  const counts = !lines && !zone.isSupply && !isOwnHand && size > 1 && (size > drawn || !zone.pieces.some(Boolean) || drawn > 8) && (!isOneOfRow || (zone.key && !zone.pieces.at(-1)?.rank));
  const text = [
    title && html("span", { class: "title" }, title),
    counts && html("b", {}, size),
    lines?.map((line) => html("b", { class: "said" }, phrase(table, line))),
  ];
  if (!title && !counts && !lines) return null;
  const about = { class: "caption", title: meaning(table, zone.kind) };
  const seen = zone.pieces.filter(Boolean).length;
  if (seen <= drawn || zone.key || zone.isSupply) return html("span", about, text);
  return button("browse", { ...about, "data-name": zone.name, "data-key": zone.name, "aria-label": `Look through the ${zoneTitle(zone)}, ${size} ${zone.holds}` }, text, " …");
}

/** "last hand" and "last trick" suit players' cards, but "last dealer" would name a person. */
const sweptTitle = ({ kind, player }, items) => (player || items.some(({ by }) => by) ? `last ${label(kind)}` : `${label(kind)}, last time`);

/** The button that picks a whole zone. It lies over the cards, unless one of them could be picked instead. */
function target(table, zone, items) {
  const { selection } = table;
  const token = `zone:${zone.name}`;
  const picksPiece = (name) => [...selection.next].some((one) => one.startsWith(`piece:${name}`));
  const isDue = selection.has(token) || (selection.next.has(token) && (!selection.empty || !picksPiece("")));
  if (!isDue || isStall(table, zone)) return null;
  const hasPicks = picksPiece(`${zone.name}:`) || selection.tokens.some((one) => one.startsWith(`piece:${zone.name}:`));
  const top = items.at(-1)?.piece;
  const name = [zoneTitle(zone), items.length === 0 ? "empty" : top && `on ${pieceName(top)}`].filter(Boolean).join(", ");
  return html("button", { ...pickable(table, token), class: hasPicks ? "caption" : "landing", "aria-label": name, "data-key": token }, hasPicks && zoneTitle(zone));
}

function zoneElement(table, zone) {
  const { selection, scene, view } = table;
  const faceUp = turnedUp(table, zone, scene.zones.get(zone.name) ?? []);
  const items = faceUp ?? scene.zones.get(zone.name) ?? [];
  const mine = zone.player === view.seat;
  const token = `zone:${zone.name}`;
  const lingers = zone.holds === "cards" && !zone.key && !zone.isSupply && !table.piles.has(zone.name) && (zone.layout ?? "fan") === "fan" && !(zone.player && table.hasNamedCards);
  const swept = items.length === 0 && lingers && scene.swept.get(zone.name);
  const tap = tapMove(table, zone);
  const isDrawnFrom = Object.values(table.display.actions).some(({ zones }) => zones[0] === zone.name);
  const isSpread = zone.layout === "fan" && zone.number !== null && !zone.isOnlyPile;
  const keepsItsPlace = zone.player === null
    ? (zone.layout && !isSpread) || (zone.key && !isLeftOut(table, zone)) || table.piles.has(zone.name) || (tap && isDrawnFrom)
    : table.squeeze === 0 && (zone.layout === "pile" || (zone.layout === "fan" && mine && !zone.private));
  if (items.length === 0 && !swept && !keepsItsPlace && !selection.offered.has(token)) return null;

  // A short rank in a made-up suit is as easy to read as a playing card.
  const named = items.some(({ piece }) => isNamed(piece) && (piece.kind !== null || !(piece.rank?.length <= 2)));
  // Named cards are too small to read in front of a player, so there they are listed.
  const usual = layoutOf(zone, items, selection.offered);
  const listed = isListed(table, zone, named, usual === "pile");
  const layout = swept ? "fan" : listed ? "column" : usual;
  if (layout === "pile" && zone.player === null && items.length > 5) table.piles.add(zone.name);
  const shown = swept || spread(zone, items, usual === "pile" ? usual : layout, table.cards, selection.offered);
  const isTiles = shown.length > 0 && shown.every(({ piece }) => piece && isTile(piece));
  const turns = isTiles && zone.player === null && layout === "fan" ? turnsOf(shown.map(({ piece }) => piece)) : null;
  const namesPlayers = layout === "fan" && !turns && !zone.sort_by;
  const draw = swept
    ? ({ piece }) => html("span", { class: "piece", role: "img", "aria-label": pieceName(piece) }, face(piece))
    : (item) => pieceButton(table, zone, item);
  const triable = selection.offered.has(token) || (zone.number !== null && selection.asksFor(token));
  const gap = html(triable || tap ? "button" : "span", {
    class: "gap",
    ...(tap ? playsOnTap(tap) : triable && { ...pickable(table, token), tabindex: -1 }),
    "aria-label": (triable || tap) && `${tap ? `${actionTitle(table, tap.action)}: ` : ""}${zoneTitle(zone)}, empty`,
  }, tap ? actionTitle(table, tap.action) : zone.number !== null && !zone.key && zone.layout !== "column" && label(zone.kind));
  const landing = target(table, zone, items);
  const isExposed = !mine && isHeld(zone) && layout === "fan" && zone.size > 0 && zone.pieces.every((piece) => piece?.suit && !isNamed(piece));
  const isActive = table.settled && table.display.focus.includes(zone.name);
  const siblings = view.zones.filter((other) => other.player === zone.player);
  const owner = zone.player ? (mine ? "Your " : `${seatName(table, zone.player)}'s `) : "";
  const attributes = {
    class: ["zone", layout, zone.holds, listed && "listed", named && "wide", swept && "swept", isHeld(zone) && "held",
      isSpread && "spread", isExposed && "exposed",
      turns && "chain", (isTiles || (isHeld(zone) && zone.clues && (mine || zone.pieces.some(Boolean)))) && "apart", isActive && "active", zone.key && zone.player === null && named && "stall", layout !== "supply" && items.length > shown.length && "deep", shown.every((item) => !item.piece) && "backs"],
    role: "group",
    "aria-label": `${owner}${zoneTitle(zone)}, ${items.length} ${items.length === 1 ? { cards: "card", dice: "die" }[zone.holds] : zone.holds}`,
    "data-key": zone.name,
    "data-zone": zone.name,
    "aria-current": isActive && "true",
    "--sort": listed && siblings.indexOf(zone),
    "data-size": items.length,
    "data-target": selection.has(token) ? "picked" : selection.next.has(token) && (!selection.empty || landing?.matches(".landing")) ? "open" : null,
    "--count": shown.length,
  };
  const variables = items.length > 0 ? counters(table, setOnly(zone.vars)) : [];
  return html("div", attributes,
    html("div", { class: "pieces" }, shown.length > 0 ? slots(table, shown, draw, namesPlayers, turns) : html("span", { class: "slot" }, gap), landing?.matches(".landing") && landing),
    html("div", { class: "under" },
      swept ? html("span", { class: "caption" }, sweptTitle(zone, swept)) : caption(table, zone, items.length, shown.length, listed),
      landing?.matches(".caption") && landing,
      variables,
    ),
    remembered(table, zone, Boolean(faceUp)),
  );
}

export function zoneRows(table, zones) {
  const rows = rowsOf(zones).map((row) => row.map((zone) => zoneElement(table, zone)).filter(Boolean));
  const isSupply = (row) => row.some((zone) => zone.matches(".stall"));
  return rows.map((row, index) => row.length > 0 && html("div", { class: ["row", isSupply(row) && "market"], "data-key": index, "--zones": row.length }, row));
}
