// Follows pieces through a move's events, to give the scenes that lead from one view to the next.
// Nothing here touches the page.
//
// An item is a piece with an identity: {id, piece, by, play}. `by` is the seat that put it in a shared zone,
// and items that were put there together have the same `play`. One is `received` until its holder next moves.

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
  const other = (piece) => {
    const item = spare.shift() ?? newItem();
    return piece && item.piece && zone.holds === "cards" ? { ...item, by: null, received: false } : item;
  };
  return zone.pieces.map((piece, place) => ({ ...(seen[place] || other(piece)), piece }));
}

export class Board {
  /** The items of each zone, from the bottom up. */
  zones = new Map();
  /** What was last swept out of zones that are now empty, such as the last trick. */
  swept = new Map();
  /** Each seat's latest move, as a line of the story, until the table has moved on. */
  choices = new Map();
  /** The cards of several players that last left a shared zone together: its name, and their items. */
  lastTrick = null;

  #leaving = new Map();
  #view;
  #scenes;
  #scene;
  /** Items that this scene shows for the first time, which must be seen before they go. */
  #fresh;
  #stale;

  /** The scenes of one message. The last is its view; the others are held for a moment, or are pauses. */
  advance({ view, display, events, beats }, { isPast = false } = {}) {
    const pauses = beats.filter(({ pause }) => pause).map(({ pause }) => pause);
    const isMine = (seat) => seat !== null && seat === view.seat;
    this.#view = pauses[0]?.view ?? view;
    this.#scenes = [];
    this.#stale = true;
    this.#begin();
    // Choices made together are told one by one, so a gift may come before one's own move.
    if (!isPast && beats.some(({ mover }) => isMine(mover))) this.#forgetNews();
    let done = 0;
    const playTo = (end) => {
      for (; done < end; done++) {
        const event = events[done];
        this.#stale ||= isPast && event.kind === "choose";
        this.#apply(event);
        this.#scene.lines.push(...event.lines);
      }
    };
    for (const [place, beat] of beats.entries()) {
      playTo(beat.events - 1);
      if (isPast && isMine(beat.mover)) this.#forgetNews();
      playTo(beat.events);
      // Of several lines about one move, the first says what it was.
      const before = beats[place - 1];
      const goesOn = before?.mover === beat.mover && before.events === beat.events;
      if (beat.mover !== null && !goesOn) this.choices.set(beat.mover, beat.to_you);
      if (beat.text) this.#scene.told.push(beat);
      if (!beat.pause) continue;
      this.#settle({ ...pauses.shift(), isPause: true });
      this.choices.clear();
      this.#view = pauses[0]?.view ?? view;
    }
    playTo(events.length);
    this.#settle({ view, display });
    return this.#scenes;
  }

  #forgetNews() {
    if (this.lastTrick?.isOld) this.lastTrick = null;
    this.choices.clear();
    for (const item of [...this.zones.values()].flat()) item.received = false;
  }

  #settle(table) {
    const { view } = table;
    const zones = new Map(view.zones.map((zone) => [zone.name, matched(this.#items(zone.name), zone)]));
    const hides = ({ name }) => zones.get(name).some((item) => !item.piece && this.#fresh.has(item.id));
    if (view.zones.filter((zone) => zone.private).some(hides)) this.#cut();
    this.zones = zones;
    this.#cut(table);
  }

  #begin() {
    this.#scene = { flights: new Map(), turned: [], lines: [], told: [] };
    this.#fresh = new Set();
  }

  #cut(table = {}) {
    const zones = new Map([...this.zones].map(([name, items]) => [name, items.map((item) => ({ ...item }))]));
    this.#scenes.push({ ...this.#scene, ...table, zones, swept: new Map(this.swept), choices: new Map(this.choices), lastTrick: this.lastTrick });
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
    if (event.kind === "gather") {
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
    this.#leaving.clear();
    this.lastTrick &&= { ...this.lastTrick, isOld: true };
    for (const item of [...this.zones.values()].flat()) item.received = false;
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
    if (kind === "deal") this.choices.clear();
    for (const name of sources) if (!this.#leaving.has(name)) this.#leaving.set(name, this.#items(name).map((item) => ({ ...item })));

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
      const target = this.#zone(to.zone);
      item.received = kind === "move" && Boolean(target?.private) && target.player === this.#view.seat && from.zone !== to.zone;
      // A card turned up for all begins something new, as a street does in poker.
      if (item.piece && !source?.player && !target?.player && !this.#showsFaces(from.zone)) this.choices.clear();
      if (item.piece) this.#fresh.add(item.id);
      this.#leaving.delete(to.zone);
      const items = this.#items(to.zone);
      items.splice(to.place ?? items.length, 0, item);
      this.swept.delete(to.zone);
    }
    if (kind === "move") for (const name of sources) this.#noteTrick(name);
  }

  #noteTrick(name) {
    const items = this.#leaving.get(name) ?? [];
    const players = new Set(items.map(({ by }) => by).filter(Boolean));
    if (this.#items(name).length > 0 || players.size < 2 || !items.every(({ piece }) => piece)) return;
    this.lastTrick = { zone: name, items };
    this.choices.clear();
  }
}
