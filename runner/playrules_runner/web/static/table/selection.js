// From things clicked to moves. Nothing here touches the page.
//
// A token names one thing to click: "piece:ZONE:PLACE", "player:SEAT", "zone:ZONE", "box:CATEGORY", "action:NAME",
// or a chip, "word:PICK:REPEAT:WORD". A move has a slot for each of its parts, listing the tokens that would fill it.

import { holdingOf } from "./holding.js";

/** Up to this many moves are shown whole, to save picking their parts. */
const FEW = 4;

export const pieceToken = (zone, place) => `piece:${zone}:${place}`;

/** Tokens of one sort stand in for each other: all pieces, all players, or the chips of one pick. */
export const sortOf = (token) => token.split(":", token.startsWith("word:") ? 2 : 1).join(":");

const isChip = (slot) => slot.tokens[0].startsWith("word:");

/** A kind of card is picked by its pile in a supply. */
function supplyTokens(kind, view) {
  const pile = view.zones.find((zone) => zone.key === kind && zone.player === null);
  if (pile) return [`zone:${pile.name}`];
  const places = (zone) => zone.pieces.flatMap((piece, place) => (piece?.kind === kind ? pieceToken(zone.name, place) : []));
  return view.zones.filter((zone) => zone.isSupply).flatMap(places);
}

function tableTokens(part, view) {
  const shows = (name) => view.zones.some((zone) => zone.name === name);
  const scores = (player) => player.sheet.some((group) => Object.hasOwn(group.boxes, part.word));
  if (shows(part.zone)) return part.places.map((place) => pieceToken(part.zone, place));
  if (part.kind === "player" && view.players.some(({ name }) => name === part.word)) return [`player:${part.word}`];
  if (part.kind === "zone" && shows(part.word)) return [`zone:${part.word}`];
  // A number that is picked under the name of a row of piles is one of those piles.
  const isPile = ({ kind, number, player }) => kind === part.pick && String(number) === part.word && [null, view.seat].includes(player);
  if (view.zones.some(isPile)) return [`zone:${view.zones.find(isPile).name}`];
  if (part.kind === "kind") return supplyTokens(part.word, view);
  if (part.kind === "category" && view.players.some(scores)) return [`box:${part.word}`];
  return [];
}

function slotsOf(parts) {
  const slots = [];
  for (const part of parts) {
    if (part.tokens.length === 0) {
      const repeat = slots.filter((slot) => slot.pick === part.pick && slot.word === part.word).length;
      slots.push({ ...part, tokens: [`word:${part.pick}:${repeat}:${part.word}`] });
    } else if (slots.filter((slot) => slot.tokens[0] === part.tokens[0]).length < part.tokens.length) {
      // A thing that a move names twice is still clicked once.
      slots.push(part);
    }
  }
  return slots;
}

const isKindOfCard = ({ word }, { slots }, view) =>
  slots.some(({ zone, places }) => view.zones.find(({ name }) => name === zone)?.pieces[places[0]]?.kind === word);

/** Which token fills each slot, or null if they cannot all be placed. */
function fit(slots, tokens) {
  if (tokens.length > slots.length) return null;
  const filled = slots.map(() => null);
  const place = (token, tried) => {
    const open = slots.findIndex((slot, index) => !filled[index] && slot.tokens.includes(token));
    if (open >= 0) return (filled[open] = token);
    return slots.some((slot, index) => {
      if (tried.has(index) || !slot.tokens.includes(token)) return false;
      return place(filled[index], tried.add(index)) && (filled[index] = token);
    });
  };
  return tokens.every((token) => place(token, new Set())) ? filled : null;
}

export class Selection {
  constructor({ offers, parts, view, actions }) {
    const located = parts.map((part) => ({ ...part, tokens: tableTokens(part, view) }));
    this.view = view;
    this.offers = offers;
    /** Moves that are one button each. */
    this.buttons = [];
    /** Moves that are put together from picks. */
    this.moves = [];
    for (const offer of offers) {
      const moves = offer.moves.map((move) => {
        const own = move.parts.map((index) => located[index]);
        return { ...move, action: offer.action, about: offer.about, parts: own, slots: slotsOf(own) };
      });
      // Unless some card is played as another kind, picking the card says which.
      if (moves.every((move) => move.slots.every((slot) => slot.kind !== "kind" || isKindOfCard(slot, move, view)))) {
        for (const move of moves) Object.assign(move, { spelt: move.slots, slots: move.slots.filter((slot) => slot.kind !== "kind") });
      }
      const whole = moves.length <= FEW && moves.every((move) => move.slots.every(isChip));
      for (const move of moves) (whole || move.slots.length === 0 ? this.buttons : this.moves).push(move);
    }
    /** The action whose picks are the dice to keep, if there is one. */
    this.holding = holdingOf(this.moves, offers, actions);
    this.actions = [...new Set(this.moves.map((move) => move.action))];
    /** Every token that is part of some move. */
    this.offered = new Set(this.moves.flatMap((move) => move.slots.flatMap((slot) => slot.tokens)));
    this.set([]);
  }

  /** The actions that it would help to name first: the moves are many, and one thing serves several of these. */
  get rivalActions() {
    const tokensOf = (action) => this.moves.flatMap((move) => (move.action === action ? move.slots.flatMap((slot) => slot.tokens) : []));
    const uses = this.actions.map((action) => new Set(tokensOf(action)));
    const isRival = (_, index) => uses.some((other, place) => place !== index && !other.isDisjointFrom(uses[index]));
    return this.moves.length > FEW ? this.actions.filter(isRival) : [];
  }

  set(tokens, action = null) {
    this.tokens = tokens;
    this.action = action;
    this.fits = this.#fitting(tokens);
    const open = this.fits.flatMap(({ move, filled }) =>
      // A move can take one more of a set of look-alikes while any slot for them is empty.
      move.slots.flatMap((slot, index) => (filled[index] ? [] : slot.tokens)),
    );
    /** The tokens that lead on to a legal move. */
    this.next = new Set(open).difference(new Set(tokens));
  }

  #candidates() {
    return this.moves.filter((move) => this.action === null || move.action === this.action);
  }

  #fitting(tokens) {
    const fits = this.#candidates().map((move) => ({ move, filled: fit(move.slots, tokens) }));
    return fits.filter(({ filled }) => filled);
  }

  get empty() {
    return this.tokens.length === 0 && this.action === null;
  }

  get illegal() {
    return this.tokens.length > 0 && this.fits.length === 0;
  }

  isHold(token) {
    return Boolean(this.holding?.dice.has(token));
  }

  get holdsOnly() {
    return this.holding !== null && this.tokens.every((token) => this.isHold(token));
  }

  /** The move that rolls all the dice that are not held. */
  get roll() {
    const held = this.tokens.filter((token) => this.isHold(token));
    return this.moves.find(({ action, slots }) => action === this.holding?.action && slots.length === held.length && fit(slots, held));
  }

  has(token) {
    return this.tokens.includes(token) || token === `action:${this.action}`;
  }

  /** Whether any move has a part of this token's sort. If so it can be tried, even where it is illegal. */
  asksFor(token) {
    this.sorts ??= new Set([...this.offered].map(sortOf));
    return this.sorts.has(sortOf(token));
  }

  toggle(token) {
    if (sortOf(token) === "action") {
      this.set(this.tokens, this.has(token) ? null : token.slice("action:".length));
      if (this.illegal) this.set([], this.action);
    } else if (this.has(token)) {
      this.set(this.tokens.filter((other) => other !== token), this.action);
    } else {
      const kept = this.next.has(token) ? this.tokens : this.tokens.filter((old) => this.#together(old, token));
      this.set([...kept, token], this.action);
    }
  }

  /** Whether some move has room for both. If none has, the later click is a change of mind. */
  #together(old, token) {
    if (this.isHold(old) && this.isHold(token)) return true;
    return this.#candidates().some(({ slots }) => {
      const sorts = slots.map((slot) => sortOf(slot.tokens[0]));
      const first = sorts.indexOf(sortOf(old));
      return first >= 0 && sorts.toSpliced(first, 1).includes(sortOf(token));
    });
  }

  /** Selects all the parts of the move with this text, if it has any. */
  choose(text) {
    const tokens = [];
    const move = this.moves.find((move) => move.text === text);
    for (const slot of move?.slots ?? []) tokens.push(slot.tokens.find((token) => !tokens.includes(token)));
    this.set(tokens);
  }

  /** The moves to offer for confirming: those that the selection spells, then a few that it nearly does. */
  get readings() {
    if (this.empty || this.holdsOnly) return [];
    const lacking = ({ move, filled }) => move.slots.filter((_, index) => !filled[index]);
    const inOrder = ({ filled }) => Number(filled.filter(Boolean).join() === this.tokens.join());
    const exact = this.fits.filter((fit) => lacking(fit).length === 0);
    const butForChips = this.fits.filter((fit) => lacking(fit).every(isChip));
    const mostlyPicked = (fit) => lacking(fit).filter((slot) => slot.zone).length <= Math.max(1, this.tokens.length);
    const near = this.fits.every(mostlyPicked) ? [this.fits, butForChips] : [butForChips];
    const shown = near.find((fits) => fits.length <= FEW) ?? exact;
    return shown
      .toSorted((a, b) => lacking(a).length - lacking(b).length || inOrder(b) - inOrder(a))
      .map(({ move }) => move);
  }

  /** The move that a double click plays: the only reading, or the only one with all its parts picked. */
  get obvious() {
    const readings = this.readings;
    const exact = readings.filter((move) => move.slots.length === this.tokens.length);
    return [readings, exact].find((moves) => moves.length === 1)?.[0];
  }

  /** The picks that have no place on the table, as a Map from each pick to its chips. */
  get chips() {
    const slots = this.#candidates().flatMap((move) => move.slots.filter(isChip));
    const chips = [...new Map(slots.map((slot) => [slot.tokens[0], { ...slot, token: slot.tokens[0] }])).values()];
    const ascending = (a, b) => Number(a.word) - Number(b.word) || 0;
    // The rows are in the order of the picks, whatever their numbers.
    return new Map([...Map.groupBy(chips, (chip) => chip.pick)].map(([pick, row]) => [pick, row.sort(ascending)]));
  }

  /** What the rule file says of the move that this token makes alone, such as a box's points. */
  noteFor(token) {
    if (this.isHold(token)) return "";
    return this.moves.find(({ slots }) => slots.length === 1 && slots[0].tokens.includes(token))?.note ?? "";
  }

  /** An illegal selection as text, shaped like the nearest legal move, so that the server can name the rule. */
  get attempt() {
    const likeness = ({ slots }) =>
      this.tokens.filter((token) => slots.some((slot) => slot.tokens.includes(token))).length +
      this.tokens.filter((token) => slots.some((slot) => sortOf(slot.tokens[0]) === sortOf(token))).length;
    const nearest = this.#candidates().reduce((best, move) => (likeness(move) > likeness(best) ? move : best));
    const chosen = Map.groupBy(this.tokens, sortOf);
    const kind = chosen.get("piece")?.map((token) => this.#piece(token)?.kind)[0];
    const words = (nearest.spelt ?? nearest.slots).flatMap((slot) => {
      const tokens = chosen.get(sortOf(slot.tokens[0]));
      if (tokens) return tokens.splice(0).map((token) => (slot.kind === "kind" && this.#kind(token)) || this.#word(token));
      return slot.kind === "kind" && kind ? kind : slot.word;
    });
    return [nearest.action, ...words].join(" ");
  }

  #piece(token) {
    const [, name, place] = token.split(":");
    return this.view.zones.find((zone) => zone.name === name).pieces[place];
  }

  #kind(token) {
    if (sortOf(token) === "piece") return this.#piece(token)?.kind;
    return this.view.zones.find((zone) => token === `zone:${zone.name}`)?.key;
  }

  #word(token) {
    const fields = token.split(":");
    const named = fields[0] === "zone" && this.moves.flatMap(({ slots }) => slots).find(({ tokens }) => tokens[0] === token);
    if (named) return named.word;
    return fields[0] === "piece" ? (this.#piece(token)?.text ?? fields[1]) : fields.at(-1);
  }
}
