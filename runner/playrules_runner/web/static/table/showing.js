// @ts-check
// A state as the table shows it: less what the rule file hides, and with its supplies marked.

import { asRanges } from "./amounts.js";

const SUPPLY_KINDS = 3;
const SUPPLY_CARDS = 11;

/** Many kinds of named card, with copies, face up in one shared zone. */
function looksLikeSupply({ player, layout, kind, pieces }) {
  if (player !== null || layout !== null || kind === "discard" || pieces.length < SUPPLY_CARDS) return false;
  if (!pieces.every((piece) => piece?.kind && !piece.rank)) return false;
  const kinds = new Set(pieces.map((piece) => piece.text)).size;
  return kinds >= SUPPLY_KINDS && pieces.length >= 2 * kinds;
}

export class Showing {
  /** A supply stays one as it runs low. */
  #supplies = new Set();
  #hidden = new Set();
  /** Picks that have had a wide range. They are still set as amounts when only a few are legal. */
  #amounts = new Set();

  /** @param {string[]} names */
  hide(names) {
    this.#hidden = new Set(names);
  }

  state(state) {
    const shown = (beat) =>
      beat.pause ? { ...beat, pause: { ...beat.pause, view: this.#view(beat.pause.view) } } : beat;
    for (const { picks, ranges } of state.offers) if (ranges.length > 0) this.#amounts.add(picks.at(-1));
    const offers = state.offers.map((offer) => this.#offer(offer));
    return { ...state, offers, view: this.#view(state.view), beats: state.beats.map(shown) };
  }

  #offer(offer) {
    const ranges = this.#amounts.has(offer.picks.at(-1)) && asRanges(offer.moves);
    return ranges ? { ...offer, moves: [], ranges: [...offer.ranges, ...ranges] } : offer;
  }

  #view(view) {
    const isShown = ([name, _value]) => !this.#hidden.has(name.split(".")[0]);
    const less = (owner) =>
      owner && { ...owner, vars: Object.fromEntries(Object.entries(owner.vars ?? {}).filter(isShown)) };
    const zone = (one) => {
      if (looksLikeSupply(one)) this.#supplies.add(one.name);
      const isOnlyPile =
        one.number === 1 && !one.key && !view.zones.some(({ kind, number }) => kind === one.kind && number > 1);
      return { ...less(one), pieces: one.pieces.map(less), isSupply: this.#supplies.has(one.name), isOnlyPile };
    };
    const zones = view.zones.filter(({ kind }) => !this.#hidden.has(kind)).map(zone);
    return { ...less(view), players: view.players.map(less), teams: view.teams.map(less), zones };
  }
}
