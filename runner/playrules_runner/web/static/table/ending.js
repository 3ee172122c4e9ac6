// The bar under the table once play has stopped: the result, a fault, or the steps of a replay.

import { button, html } from "./dom.js";
import { capital, endingLabel, nameOrYou, phrase } from "./wording.js";

const hasOneSide = ({ players, teams }) => players.length === 1 || (teams.length === 1 && players.every(({ team }) => team));

export function verdict(table) {
  const { result, seat, players } = table.view;
  const isOneSide = hasOneSide(table.view);
  if (result.winners.length === 0) return result.tied ? "A tie." : isOneSide ? "Game over." : "Nobody wins.";
  if (isOneSide && players.length > 1 && !result.tied) return seat === null ? "They win!" : "You all win!";
  const names = new Intl.ListFormat("en").format(result.winners.map((one) => nameOrYou(table, one)));
  if (result.tied) return `${names} tie.`;
  return `${names} ${result.winners.length > 1 || result.winners[0] === seat ? "win" : "wins"}!`;
}

/** What each player won or lost, where that is more than the win itself. Otherwise, the scores. */
function standings(table) {
  const { result, players, teams } = table.view;
  const isTeam = hasOneSide(table.view) && players.length > 1;
  const staked = !isTeam && Object.values(result.payoffs).some((payoff) => Math.abs(payoff) > 1);
  const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 2 });
  const score = (player) => player.score + (teams.find(({ name }) => name === player.team)?.score ?? 0);
  if (!staked && (table.game.hide.includes("score") || players.every((player) => score(player) === 0))) return null;
  const entry = (player) =>
    html("li", { "data-standing": player.name },
      html("bdi", {}, hasOneSide(table.view) && !staked ? "Score" : nameOrYou(table, player.name)), " ",
      html("b", {}, staked ? signed.format(result.payoffs[player.name]).replace("-", "−") : score(player)),
    );
  return html("ul", { id: "standings", "aria-label": staked ? "Won and lost" : "Scores" }, (isTeam ? players.slice(0, 1) : players).map(entry));
}

function stepper({ step, steps }) {
  const go = (name, sign, to) => {
    const stuck = to === step || to < 0 || to > steps;
    return button("replay", { "data-key": name, "data-step": to, "aria-label": name, disabled: stuck }, sign);
  };
  return html("div", { class: "range", role: "group", "aria-label": "Replay", "data-key": "stepper" },
    go("First move", "«", 0),
    go("Previous move", "‹", step - 1),
    html("input", { type: "range", id: "step", min: 0, max: steps, value: step, "aria-label": "Move" }),
    go("Next move", "›", step + 1),
    go("Last move", "»", steps),
  );
}

export function ending(table) {
  const { state, view } = table;
  const { replay, rematch, fault } = state;
  const heading = fault ? "The rules have a fault." : view.result ? verdict(table) : "Replay";
  const detail = fault ?? phrase(table, [replay && `Move ${replay.step} of ${replay.steps}.`, view.result && `${capital(endingLabel(view.result.ending))}.`].filter(Boolean).join(" "));
  return [
    html("div", { class: "asking" },
      html("p", { id: view.result ? "result" : "prompt" }, heading),
      html("p", { id: "advice", class: fault ? "error fault" : "muted" }, detail),
      view.result && standings(table),
    ),
    html("div", { class: "moves", "data-key": "ending" },
      replay && stepper(replay),
      rematch
        ? html("a", { class: "button primary", href: rematch + location.search, "data-rematch": true }, "Join the rematch")
        : view.seat !== null && button("rematch", { class: "primary" }, "Rematch"),
      !fault && (replay ? button("leave_replay", {}, "Leave replay") : button("replay", { "data-step": 0 }, "Replay")),
      !fault && html("a", { class: "button", href: `/api/t/${table.token}/saved`, download: true }, "Download"),
      state.can_undo && !replay && button("undo", { class: "quiet" }, "Undo"),
    ),
  ];
}
