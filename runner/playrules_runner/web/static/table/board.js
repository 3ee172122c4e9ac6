// Follows pieces through a move's events, to give the scenes that lead from one view to the next.
// Nothing here touches the page.
//
// An item is a piece with an identity: {id, piece, by, play}. `by` is the seat that put it in a shared zone,
// and items that were put there together have the same `play`.

let serial = 0;

const newItem = (piece = null) => ({ id: ++serial, piece, by: null, play: null });

function take(items, place, piece) {
  const alike = (item) => piece && item.piece?.text === piece.text;
  const likely = place !== null && items[place] && (!piece || !items[place].piece || alike(items[place]));
  const found = [likely ? place : -1, items.findIndex(alike), items.findLastIndex((item) => !item.piece)];
  return items.splice(found.find((index) => index >= 0) ?? -1, 1)[0] ?? newItem();
}

/** Items for a zone as the view has it, keeping the identity of those that were already there. */
function matched(old, zone) {
  const spare = [...old];
  const claim = (index) => (index < 0 ? null : spare.splice(index, 1)[0]);
  const seen = zone.pieces.map(
    (piece) => piece && zone.holds === "cards" && claim(spare.findIndex((item) => item.piece?.text === piece.text)),
  );
  return zone.pieces.map((piece, place) => ({ ...(seen[place] || spare.shift() || newItem()), piece }));
}

export class Board {
  /** The items of each zone, from the bottom up. */
  zones = new Map();
  /** What was last swept out of zones that are now empty, such as the last trick. */
  swept = new Map();
  /** Each seat's latest choice, as a line of the log. */
  choices = new Map();

  #view;
  #scenes;
  #scene;
  /** Items that this scene shows for the first time, which must be seen before they go. */
  #fresh;
  #stale;

  /** The scenes of one move. The last is the view itself; the others are held for a moment. */
  advance(view, events) {
    this.#view = view;
    this.#scenes = [];
    this.#stale = true;
    this.#begin();
    for (const event of events) {
      this.#apply(event);
      this.#scene.lines.push(...event.lines);
      if (event.kind === "say") this.#scene.said.push(...event.lines);
    }
    const zones = new Map(view.zones.map((zone) => [zone.name, matched(this.#items(zone.name), zone)]));
    const hides = ({ name }) => zones.get(name).some((item) => !item.piece && this.#fresh.has(item.id));
    if (view.zones.filter((zone) => zone.private).some(hides)) this.#cut();
    this.zones = zones;
    this.#cut();
    return this.#scenes;
  }

  #begin() {
    this.#scene = { flights: new Map(), turned: [], lines: [], said: [] };
    this.#fresh = new Set();
  }

  #cut() {
    const zones = new Map([...this.zones].map(([name, items]) => [name, items.map((item) => ({ ...item }))]));
    this.#scenes.push({ ...this.#scene, zones, swept: new Map(this.swept), choices: new Map(this.choices) });
    this.#begin();
  }

  #items(name) {
    if (!this.zones.has(name)) this.zones.set(name, []);
    return this.zones.get(name);
  }

  #zone(name) {
    return this.#view.zones.find((zone) => zone.name === name);
  }

  #showsFaces(name) {
    const zone = this.#zone(name);
    if (!zone) return false;
    if (zone.size > 0) return zone.pieces.some(Boolean);
    return !zone.private || zone.player === this.#view.seat;
  }

  #holdFor(items) {
    if (items.some((item) => this.#fresh.has(item?.id))) this.#cut();
  }

  #apply(event) {
    if (event.kind === "choose") {
      if (event.lines.length > 0) this.choices.set(event.seat, event.lines[0]);
    } else if (event.kind === "gather") {
      this.#gather(event.sizes);
    } else if (event.kind === "shuffle") {
      for (const item of this.#items(event.zone)) item.by = null;
    } else if (event.pieces?.[0]?.at) {
      this.#turn(event);
    } else if (event.pieces) {
      this.#move(event);
    }
  }

  #gather(sizes) {
    if (this.#fresh.size > 0) this.#cut();
    this.swept.clear();
    this.choices.clear();
    for (const [name, size] of Object.entries(sizes)) {
      if (this.#items(name).length !== size) this.zones.set(name, Array.from({ length: size }, () => newItem()));
    }
  }

  #turn({ kind, pieces }) {
    if (kind === "roll") this.#holdFor(pieces.flatMap(({ at }) => this.#items(at.zone)));
    const done = new Set();
    for (const { piece, at } of pieces) {
      const items = this.#items(at.zone).filter((item) => at.place !== null || !done.has(item));
      const item =
        items[at.place] ?? items.find((one) => one.piece?.text === piece?.text) ?? items.find((one) => !one.piece);
      if (!item) continue;
      done.add(item);
      if (kind === "roll" || item.piece?.text !== piece?.text) this.#scene.turned.push(item.id);
      if (piece && this.#zone(at.zone) && (kind !== "see" || !item.piece)) this.#fresh.add(item.id);
      item.piece = piece;
    }
  }

  #move({ kind, pieces }) {
    const sources = [...new Set(pieces.map(({ from }) => from.zone))];
    const leaving = sources.flatMap((name) => {
      const items = [...this.#items(name)];
      return pieces.filter(({ from }) => from.zone === name).map(({ from, piece }) => take(items, from.place, piece));
    });
    this.#holdFor(leaving);
    if (this.#stale || kind === "deal") this.swept.clear();
    this.#stale = false;

    const play = ++serial;
    for (const { piece, from, to } of pieces) {
      const source = this.#zone(from.zone);
      const item = take(this.#items(from.zone), from.place, piece);
      if (item.piece && source && !source.private && !this.#showsFaces(to.zone)) {
        this.swept.set(from.zone, [...(this.swept.get(from.zone) ?? []), { ...item }]);
      }
      const face = piece ?? item.piece;
      const flight = this.#scene.flights.get(item.id) ?? { from: from.zone, piece: face };
      this.#scene.flights.set(item.id, { ...flight, to: to.zone });
      item.piece = this.#showsFaces(to.zone) ? piece : null;
      Object.assign(item, { by: this.#zone(to.zone)?.player ? null : (source?.player ?? null), play });
      if (item.piece) this.#fresh.add(item.id);
      const items = this.#items(to.zone);
      items.splice(to.place ?? items.length, 0, item);
      this.swept.delete(to.zone);
    }
  }
}
