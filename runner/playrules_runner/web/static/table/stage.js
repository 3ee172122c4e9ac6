// Plays the states from the server in order, a scene at a time, and hurries when it falls behind.

import { Board } from "./board.js";

const HOLD = 800;
/** More time for each line that the rules say, so that a showdown stays longer than a trick. */
const READING = 350;
const SETTLE = 300;
/** The most that one move's scenes may keep a player waiting, in milliseconds. */
const LONGEST_MOVE = 2500;
const LONGEST_QUEUE = 6;

export class Stage {
  #queue = [];
  #board = new Board();
  #running = false;
  #skipping = false;
  #wake = () => {};

  /** `show(state, scene, how)` draws a scene of a state, or only logs one that is passed over. */
  constructor(show) {
    this.show = show;
  }

  add(state) {
    this.#queue.push(state);
    if (state.reset) this.skip();
    if (!this.#running) this.#run();
  }

  /** Goes straight to the latest state. */
  skip() {
    this.#skipping = this.#running;
    this.#wake();
  }

  async #run() {
    this.#running = true;
    try {
      while (this.#queue.length > 0) await this.#play(this.#queue.shift());
    } finally {
      this.#running = this.#skipping = false;
    }
  }

  async #play(state) {
    if (state.reset) this.#board = new Board();
    const scenes = this.#board.advance(state.view, state.events);
    for (const scene of scenes) {
      const last = scene === scenes.at(-1);
      const animate = !this.#skipping && !document.hidden && this.#queue.length < LONGEST_QUEUE;
      const passedOver = !animate && !state.reset && (!last || this.#queue.length > 0);
      this.show(state, scene, { first: scene === scenes[0], last, animate, passedOver });
      const settle = scene.flights.size > 0 && this.#queue.length > 0 ? SETTLE : 0;
      const wait = last ? settle : Math.min(HOLD + READING * scene.said.length, LONGEST_MOVE / (scenes.length - 1));
      if (animate && wait > 0) await this.#pause(wait / Math.max(1, this.#queue.length));
    }
  }

  #pause(time) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, time);
    });
  }
}
