// Joins the page to the server: its messages in, and clicks and keys out.

import { remember } from "../lobby/visits.js";
import { amountOf, rememberAmount } from "./amounts.js";
import { connect } from "./connection.js";
import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { enableDragging } from "./dragging.js";
import { landing } from "./dropping.js";
import { dropPicture } from "./faces.js";
import { showHelp } from "./help.js";
import { moveFocus } from "./keyboard.js";
import { toggleLog, toggleTrace } from "./log.js";
import { meant } from "./picking.js";
import { askToConfirm, closeQuestion, showLastTrick } from "./question.js";
import { Showing } from "./showing.js";
import { Stage } from "./stage.js";
import { Table } from "./table.js";
import { throttled } from "./throttle.js";
import { Unattended } from "./unattended.js";

/** Well under the server's limit on messages. */
const REPLAY_INTERVAL = 120;

const table = new Table(location.pathname.split("/").at(-1));
const stage = new Stage((...scene) => table.show(...scene));
const showing = new Showing();
table.unattended = new Unattended(play);
stage.isBrisk = () => table.unattended.on;
let wantsRematch = false;

function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: !text });
}

const answers = {
  hello(message) {
    table.greet(message);
    showing.hide(message.game.hide);
    if (!document.body.matches(".embedded")) remember({ link: location.pathname, game: message.game.name, seat: message.seat });
    notify("");
  },
  state(state) {
    if (wantsRematch && state.rematch) location.assign(state.rematch + location.search);
    else stage.add(showing.state(state));
  },
  refused({ message, rule, stale }) {
    if (!table.state) return;
    table.answered = null;
    wantsRematch = false;
    table.draw();
    if (!stale) table.problem = { message, rule };
    table.draw();
  },
  checked({ text, message, rule }) {
    if (!table.selection.illegal || text !== table.selection.attempt) return;
    table.problem = { message: message ?? "That is not a whole move.", rule };
    table.draw();
  },
  hint({ version, move }) {
    if (version !== table.state.version) return;
    table.selection.choose(move);
    Object.assign(table, { hint: move, problem: null });
    const [, start, number] = move.match(/^(.*) (-?\d+)$/) ?? [];
    if (table.selection.offers.some(({ ranges }) => ranges.some((range) => range.start === start))) table.amount = number;
    table.draw();
  },
};

const send = connect(table.token, {
  onMessage: (message) => answers[message.type]?.(message),
  onDrop(reason) {
    table.online = false;
    notify(reason);
    table.draw();
  },
});

table.send = send;

function play(text) {
  send("move", { version: table.state.version, text });
  table.answer(text);
  showHelp(table, null);
  table.draw();
}

function propose(text) {
  if (table.selection.offers.length === 0) return;
  if (table.display.actions[text.split(" ")[0]]?.confirm) askToConfirm(table, text);
  else play(text);
}

const stepTo = throttled((step) => send("replay", { step }), REPLAY_INTERVAL);

function reselect(change) {
  change(table.selection);
  Object.assign(table, { problem: null, hint: null });
  if (table.selection.illegal && !table.selection.holdsOnly) send("check", { version: table.state.version, text: table.selection.attempt });
  table.draw();
}

/** Picks a thing or puts it back. With `confirming`, a thing that is already picked plays its move. */
function pick(clicked, confirming) {
  const token = table.selection.offers.length > 0 && meant(table, clicked);
  if (!token) return false;
  const move = confirming && table.selection.has(token) && table.selection.obvious;
  if (move) propose(move.text);
  else reselect((selection) => selection.toggle(token));
  return true;
}

/** The card that is being dragged, and what was picked before. */
let lifted = null;

function lift(piece) {
  const { selection } = table;
  const { token, text } = piece.dataset;
  lifted = { selection, text, from: piece.closest("[data-zone]").dataset.zone, before: [selection.tokens, selection.action] };
  showHelp(table, null);
  if (text) return;
  const own = selection.offered.has(token) ? token : meant(table, token);
  if (own && !selection.has(own)) reselect(() => (selection.next.has(own) ? selection.toggle(own) : selection.set([own])));
}

function drop(under) {
  const { selection, text, from, before } = lifted;
  lifted = null;
  if (selection !== table.selection) return;
  const { pick: target, plays } = landing(table, from, under);
  if (!plays) return reselect(() => selection.set(...before));
  if (text) return propose(text);
  if (target) reselect(() => selection.toggle(target));
  // Only a move that the drag spells in full is played. Any other is left picked, with its buttons.
  const move = selection.obvious;
  if (move?.slots.length === selection.tokens.length) propose(move.text);
}

const commands = {
  play({ dataset }) {
    if (dataset.start) rememberAmount(table, dataset.text);
    propose(dataset.text);
  },
  confirmed({ dataset }) {
    closeQuestion();
    play(dataset.text);
  },
  dismiss: closeQuestion,
  resume: () => stage.resume(),
  last_trick: () => showLastTrick(table),
  unattended() {
    table.unattended.on = !table.unattended.on;
    stage.resume();
    table.unattended.consider(table);
    table.draw();
  },
  trace: toggleTrace,
  clear: () => reselect((selection) => selection.set([])),
  hint: () => send("hint"),
  undo: () => send("undo"),
  take_over: ({ dataset }) => send("take_over", { seat: dataset.name }),
  take_back: () => send("take_back"),
  replay: ({ dataset }) => stepTo(Number(dataset.step)),
  leave_replay: () => stepTo(null),
  rematch() {
    wantsRematch = true;
    send("rematch");
  },
  rules: () => openDialog(table, "rules"),
  friends: () => openDialog(table, "friends"),
  browse: ({ dataset }) => openDialog(table, "browse", dataset.name),
  log: toggleLog,
};

/** Listens to the page once there is a table on it. */
const on = (type, listener) => addEventListener(type, (event) => table.state && listener(event));

on("click", ({ target, detail, pointerType }) => {
  const control = target.closest("[data-do], [data-token]");
  const wasPaused = table.paused;
  let isUsed = true;
  if (target === byId("dialog")) target.close();
  else if (control?.dataset.do) commands[control.dataset.do](control);
  else isUsed = Boolean(control) && pick(control.dataset.token, detail === 2 && pointerType === "mouse");
  // A finger cannot hover, so a tap that picks nothing reads the card.
  if (pointerType === "touch") showHelp(table, isUsed ? null : target);
  if (control?.dataset.do || !target.closest("main")) return;
  if (!wasPaused) stage.skip();
  else if (!target.closest("[data-readable]")) stage.resume();
});

on("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  const isIdle = !event.target.matches("button, a, input, select");
  if (table.paused && (event.key === "Escape" || (isIdle && [" ", "Enter"].includes(event.key)))) {
    event.preventDefault();
    return stage.resume();
  }
  stage.skip();
  if (event.key === "Escape") {
    showHelp(table, null);
    commands.clear();
  } else if (event.key === "Enter" && event.target.dataset.token && !event.target.dataset.do) {
    event.preventDefault();
    if (!event.repeat) pick(event.target.dataset.token, true);
  } else {
    moveFocus(event);
  }
});

on("input", ({ target: { dataset, value } }) => {
  if (!("amount" in dataset)) return;
  table.amount = value;
  table.draw();
});

on("change", ({ target }) => target.id === "step" && stepTo(Number(target.value)));

on("submit", (event) => {
  const form = event.target;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (!form.dataset.range) return;
  const text = `${form.dataset.range} ${Number(amountOf(table))}`;
  rememberAmount(table, text);
  propose(text);
});

on("pointerover", ({ target, pointerType }) => pointerType !== "touch" && !lifted && showHelp(table, target));
on("focusin", ({ target }) => target.matches(":focus-visible") && showHelp(table, target));
addEventListener("error", ({ target }) => target.matches?.("img.art") && dropPicture(target), true);
enableDragging({ onLift: lift, onDrop: drop, onHold: (piece) => showHelp(table, piece) });
on("resize", () => table.draw({ afresh: true }));

document.body.classList.toggle("embedded", new URLSearchParams(location.search).has("embedded"));
