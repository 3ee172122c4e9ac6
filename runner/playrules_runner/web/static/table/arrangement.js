// Where things go on the table, from the rule file's hints or by default. Nothing here touches the page.

import { pieceToken } from "./selection.js";

/** A shared zone with more cards than this shows only its latest, unless the rule file lays it out. */
const HEAP = 10;
const LATEST_PLAYS = 3;

/** The seats clockwise from the viewer's, which is at the bottom. */
export function seating({ players, seat }) {
  const start = Math.max(0, players.findIndex((player) => player.name === seat));
  const [bottom, ...others] = [...players.slice(start), ...players.slice(0, start)];
  const side = others.length < 2 ? 0 : others.length < 6 ? 1 : 2;
  const end = others.length - side;
  return { bottom, left: others.slice(0, side), top: others.slice(side, end), right: others.slice(end) };
}

/** Whether its owner would hold this zone, as against having it on the table. */
export const isHeld = (zone) => zone.player !== null && (zone.private || zone.kind === "hand");

export function rowsOf(zones) {
  const rows = Map.groupBy(zones, (zone) => zone.row ?? (isHeld(zone) ? 2 : zone.key && zone.player === null ? 0 : 1));
  return [...rows].sort(([a], [b]) => a - b).map(([, row]) => row);
}

/** `pile`, `fan` or `column`. A pile is spread when a move needs a piece from inside it. */
export function layoutOf(zone, items, offered) {
  const buried = (_, place) => place < items.length - 1 && offered.has(pieceToken(zone.name, place));
  const blind = items.every((item) => !item.piece) && zone.private;
  if (zone.layout === "column") return "column";
  if (zone.isSupply) return "supply";
  if (zone.key && items.every((item) => item.piece?.text === zone.key)) return "pile";
  if (items.some(buried)) return "fan";
  if (zone.layout) return zone.layout;
  if (zone.holds === "dice" || blind || (zone.player && zone.clues?.length > 0)) return "fan";
  if (zone.key && zone.player === null) return "pile";
  const covered = items.slice(0, -1).every((item) => !item.piece);
  return covered && !zone.private && (items.length > 1 || !items[0]?.piece) ? "pile" : "fan";
}

/** The items to draw, in order, each with its `place` in the zone. */
export function spread(zone, items, layout, cards, offered) {
  const placed = items.map((item, place) => ({ ...item, place }));
  if (layout === "pile") return placed.slice(-1);
  if (layout === "supply") {
    const kinds = Map.groupBy(placed.sort(comparer("rank", cards)), ({ piece }) => piece?.text);
    return [...kinds.values()].map((pile) => ({ ...pile.reduce((a, b) => (a.place > b.place ? a : b)), copies: pile.length }));
  }
  const order = zone.sort_by ?? (zone.private && zone.holds === "cards" ? "rank" : null);
  if (order) return placed.sort(comparer(order, cards));
  const pickable = placed.some(({ place }) => offered.has(pieceToken(zone.name, place)));
  // Where several cards are played at a time, even a few plays are hard to tell apart.
  const isHeap = placed.length > HEAP || (zone.number === null && placed.some(({ by, play }, place) => by && play === placed[place + 1]?.play));
  if (zone.player || zone.layout || pickable || !isHeap) return placed;
  if (!placed.at(-1).by) return placed.slice(-HEAP);
  const plays = [...new Set(placed.filter(({ by }) => by).map(({ play }) => play))].slice(-LATEST_PLAYS);
  return placed.filter(({ play }) => plays.includes(play));
}

/** For a line of dominoes, whether each must be turned about for its halves to meet its neighbours'. Null if they cannot. */
export function turnsOf(tiles) {
  const halves = tiles.map(({ rank }) => rank.split("-"));
  const from = (end) => halves.map(([first, second]) => {
    const turn = first === end ? false : second === end ? true : null;
    end = turn ? first : second;
    return turn;
  });
  return halves[0].map(from).find((turns) => !turns.includes(null)) ?? null;
}

/** In the deck's order. */
export const suitsOf = (cards) => [...new Set([...cards.values()].map((card) => card.suit))];

function comparer(order, cards) {
  const suits = suitsOf(cards);
  // Clubs, diamonds, spades, hearts: neighbours differ in colour.
  const [hearts, spades] = [suits.indexOf("hearts"), suits.indexOf("spades")];
  if (hearts >= 0 && spades > hearts) [suits[hearts], suits[spades]] = ["spades", "hearts"];
  const suit = ({ piece }) => (order === "suit" ? suits.indexOf(piece?.suit) : 0);
  const rank = ({ piece }) => piece?.order ?? piece?.face ?? -1;
  return (a, b) => suit(a) - suit(b) || rank(a) - rank(b) || 0;
}
