// @ts-check
// The lines in the middle of the table: what has come of the moves since one's own last move.

/** Older passages stay while all of them fit in this many characters. The latest always stays whole. */
const ROOM = 170;

/** @typedef {{ text: string, to_you: string, mover: string | null }} Beat */

export class News {
  /** @type {Beat[][]} */
  #passages = [];
  /** Whether a move has been made since the latest passage. */
  isOld = false;

  /**
   * Makes way for a message's beats. One's own move clears what was there.
   * @param {Beat[]} beats
   * @param {string | null} seat
   */
  begin(beats, seat) {
    if (seat !== null && beats.some(({ mover }) => mover === seat)) this.#passages = [];
    // A move with nothing more to it is told at its player's seat, unless it is done to the reader.
    const [{ mover = null, text = "", to_you = "" } = {}] = beats;
    if (beats.length > 0) this.isOld = beats.length === 1 && mover !== null && (mover === seat || text === to_you);
    this.#passages = [...this.#passages.filter((passage) => passage.length > 0).slice(-8), []];
  }

  /** What has been read during a pause stays only while there is room. */
  turnPage() {
    this.#passages.push([]);
  }

  /** @param {Beat[]} beats */
  add(beats) {
    if (!this.isOld) this.#passages.at(-1)?.push(...beats);
  }

  /**
   * Starts again from the story so far, where each move begins a passage.
   * @param {Beat[]} beats
   * @param {string | null} seat
   */
  recall(beats, seat) {
    this.#passages = [];
    const starts = beats.flatMap(({ mover }, place) => (mover !== null || place === 0 ? [place] : []));
    starts.forEach((start, index) => {
      const passage = beats.slice(start, starts[index + 1]);
      this.begin(passage, seat);
      this.add(passage);
    });
  }

  /** Each passage's lines, oldest first. */
  get shown() {
    const passages = this.#passages
      .filter((beats) => beats.length > 0)
      .map((beats) => beats.map((beat) => beat.to_you));
    while (passages.length > 1 && passages.flat().join(" ").length > ROOM) passages.shift();
    return passages;
  }
}
