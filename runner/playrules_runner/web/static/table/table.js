// What the page knows of its table, and drawing it.

import { adviceToHear, drawControls, headline } from "./controls.js";
import { drawDialog, welcome } from "./dialogs.js";
import { byId } from "./dom.js";
import { verdict } from "./ending.js";
import { isNamed, learnFaces } from "./faces.js";
import { drawFelt } from "./felt.js";
import { guardButtons } from "./guard.js";
import { heldFaces, holdsFor } from "./holding.js";
import { keepingFocus } from "./keyboard.js";
import { addToLog, addToTrace } from "./log.js";
import { withMotion } from "./motion.js";
import { News } from "./news.js";
import { dropStaleQuestion } from "./question.js";
import { Selection } from "./selection.js";
import { speak } from "./speech.js";
import { learnLabels } from "./wording.js";

export class Table {
  cards = new Map();
  /** The face-up pieces on the table, by item. */
  described = new Map();
  news = new News();
  /** The amount last played, by the words before it. */
  lastAmounts = new Map();
  /** Shared piles that have held cards, which keep their places when empty. */
  piles = new Set();
  /** What has been typed in the field for an amount. */
  amount = null;
  /** How far the seats' cards have been reduced to lists, for want of room. */
  squeeze = 0;
  paused = false;
  /** Whether the scene on show is the state's last, which the offers refer to. */
  settled = false;
  online = false;
  /** The version of the decision that this page has answered. */
  answered = null;
  #decision;
  #lastAdvice = "";
  /** The last selection that could be played, to bring back after a lost connection. */
  #kept = null;
  /** The faces that were held for the roll just played. */
  #held = [];
  /** The tokens of the move that this page has sent, and its decision's version. */
  #sent = null;

  constructor(token) {
    this.token = token;
    try {
      this.#sent = JSON.parse(sessionStorage.getItem(`sent ${token}`));
    } catch {
      // Without storage, a reload only loses the marks on the chosen cards.
    }
  }

  greet({ game, links, spectator }) {
    Object.assign(this, { game, links, spectator, online: true, answered: null });
    this.cards = new Map(game.cards.map((card) => [card.text, card]));
    learnLabels(game);
    learnFaces(game, this.token);
    this.hasNamedCards = game.cards.some(isNamed);
    byId("title").textContent = game.name;
  }

  show(state, scene, { first, last = false, animate, passedOver, paused = false }) {
    const [opening, wasPaused] = [!this.state, this.paused];
    // Counters and the result wait for their own scene, so that they do not give away what is about to be shown.
    Object.assign(this, { state, scene, paused, seats: state.seats, settled: last });
    if (scene.view) Object.assign(this, { view: scene.view, display: scene.display });
    this.described = new Map([...scene.zones.values()].flat().map(({ id, piece }) => [String(id), piece]));
    if (first && state.reset) {
      const story = state.past.beats.filter((beat) => beat.text);
      this.answered = null;
      this.#held = [];
      this.news.recall(story, state.view.seat);
      speak(this, this.news.shown.at(-1) ?? []);
      addToLog(this, story, { afresh: true });
      addToTrace(state.past.events.flatMap((event) => event.lines), { afresh: true });
    } else if (first) {
      this.news.begin(state.beats.filter((beat) => beat.text), state.view.seat);
    }
    if (wasPaused && !first) this.news.turnPage();
    this.news.add(scene.told);
    addToLog(this, scene.told);
    addToTrace(scene.lines);
    speak(this, scene.told.map((beat) => beat.to_you));
    if (passedOver) return;
    const draw = () => this.draw({ afresh: state.reset, mayGrow: state.reset || (last && state.offers.length > 0) });
    if (animate) withMotion(scene, draw);
    else draw();
    if (opening) welcome(this);
  }

  /** Notes a move that is being sent. */
  answer(text) {
    const { selection, state } = this;
    this.#held = text.split(" ")[0] === selection.holding?.action ? heldFaces(this) : [];
    if (selection.moves.some((move) => move.text === text && move.slots.length !== selection.tokens.length)) selection.choose(text);
    const isPicked = selection.moves.some((move) => move.text === text && move.action !== selection.holding?.action);
    this.#sent = { version: state.version, tokens: isPicked ? selection.tokens : [] };
    this.answered = state.version;
    try {
      sessionStorage.setItem(`sent ${this.token}`, JSON.stringify(this.#sent));
    } catch {
      // As in the constructor.
    }
  }

  /** Whether this is part of a move that has been chosen, and waits for the other players' choices. */
  isChosen(token) {
    const { state } = this;
    const waits = this.settled && !state.replay && this.#sent?.version === state.version && !state.waiting.includes(state.view.seat);
    return waits && this.#sent.tokens.includes(token);
  }

  /** Starts a new selection when the decision has changed. It is kept while others make their choices. */
  #renew() {
    const { state, view } = this;
    const asked = this.settled && this.online && !state.passing && state.version !== this.answered;
    const offers = asked ? state.offers : [];
    const decision = JSON.stringify([state.version, offers.length, state.parts, view.result]);
    if (decision === this.#decision) return;
    this.#decision = decision;
    if (this.#kept && this.#kept.selection === this.selection) this.#kept.amount = this.amount;
    this.selection = new Selection({ offers, parts: state.parts, view, actions: this.display.actions });
    Object.assign(this, { amount: null, problem: null, hint: null });
    if (offers.length > 0) {
      const { decision: earlier, selection, amount } = this.#kept ?? {};
      if (earlier === decision) {
        this.selection.set(selection.tokens, selection.action);
        this.amount = amount;
      } else {
        this.selection.set(holdsFor(this, this.#held));
      }
      this.#held = [];
      this.#kept = { decision, selection: this.selection };
    }
    dropStaleQuestion();
    this.unattended.consider(this);
    if (view.result) speak(this, [verdict(this)]);
    else if (offers.length > 0) speak(this, [headline(this)]);
  }

  draw(fitting = {}) {
    if (!this.state) return;
    const earlier = this.selection;
    this.#renew();
    const isNewChoice = this.selection !== earlier && this.selection.offers.length > 0;
    keepingFocus(() => {
      drawControls(this);
      drawFelt(this, fitting);
      drawDialog(this);
    }, { isOver: Boolean(this.view.result), isNewChoice });
    const advice = adviceToHear(this);
    if (advice !== this.#lastAdvice) speak(this, [advice]);
    this.#lastAdvice = advice;
    guardButtons(Boolean(this.view.decision?.race));
    const asked = this.selection.offers.length > 0;
    document.title = `${asked ? "Your move · " : ""}${this.game.name}`;
    const status = this.view.result ? "over" : asked ? "asked" : this.state.fault ? "fault" : "waiting";
    Object.assign(document.body.dataset, { status, version: this.state.version, me: this.view.seat ?? "" });
  }
}
