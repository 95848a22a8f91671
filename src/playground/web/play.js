// The view in which the user plays one side, and the solver the other.

import { ask, beginTask, search, whyUnknown } from "./api.js";
import { attempt, control, element, make, onChange, onClick, refill } from "./dom.js";
import { say, sayPending } from "./dom.js";
import { resultOf } from "./games.js";
import { showPosition } from "./position.js";
import { fit, showForPlay } from "./stage.js";
import { nameOf } from "./stepper.js";
import { about, sceneOf, subject } from "./subjects.js";

/** So that the user sees their own move before the reply, in milliseconds. */
const REPLY_DELAY = 150;
/** The moves that have a key. */
const KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const RING_COLOURS = { wins: "#15803d", loses: "#7b8794", ties: "#b45309", unknown: "#6d28d9" };

/** @type {Player} */
let defaultSide = "first";
/** @type {Scene | undefined} */
let scene;
/** @type {Step[]} */
let steps = [];
/** The moves that the user may make now, each with the spot that stands for it. @type {Move[]} */
let offered = [];

/** @param {Player} side */
export const setDefaultSide = (side) => (defaultSide = side);

const prescribed = () => subject().line?.slice(0, subject().prescribed) ?? [];

/** The game in progress on the present board. It outlasts a visit to another board, or view. */
function game() {
  const { board, played, side } = subject();
  if (played?.board === board) return played;
  return (subject().played = { board, line: prescribed(), side: side ?? defaultSide });
}

function clear() {
  [scene, steps, offered] = [undefined, [], []];
  refill("moves", []);
  say("turn", "");
  element("play-retry").hidden = true;
}

async function enter() {
  const signal = beginTask();
  clear();
  control("side").value = game().side;
  const laidOut = (scene = await sceneOf(signal));
  for (const option of element("side").querySelectorAll("option"))
    option.text = nameOf(laidOut, /** @type {Player} */ (option.value));
  showForPlay(scene);
  await advance();
}

/** Shows the position after the line, and lets whoever is to move do so. @returns {Promise<void>} */
async function advance() {
  if (!scene) return;
  const [signal, start, { line, side }] = [beginTask(), scene, game()];
  const question = { ...about(), line };
  offered = [];
  element("play-retry").hidden = true;
  element("moves").ariaBusy = "true";
  sayPending("turn", "…");
  const position = await ask("position", question, signal);
  const [{ moves }, shown] = [position, position.scene ?? start];
  steps = position.steps;
  const { mover, result } = steps[steps.length - 1];
  control("undo").disabled = lastOwnTurn() < 0;
  offer(shown, mover === side ? moves : []);
  if (position.scene) fit();

  if (!mover) {
    const verdict = result === side ? "You win." : result === "tie" ? "It is a tie." : "You lose.";
    return say("turn", `Game over. ${verdict}`);
  }
  if (mover === side) {
    const isWronged = subject().side === side && lastOwnTurn() < 0;
    say("turn", isWronged ? "Your move. This side should win from here." : "Your move.");
    if (!control("marks").checked) return;
    const answer = await search("solve", { ...question, marks: true }, signal);
    offer(shown, moves, answer?.marks);
    const verdict = answer?.outcome
      ? `${resultOf(shown, answer.outcome)} with perfect play`
      : `The winner is unknown: ${whyUnknown(answer)}`;
    return say("turn", `Your move. ${verdict}.`);
  }
  sayPending("turn", "The solver is thinking…");
  const pause = new Promise((resolve) => setTimeout(resolve, REPLY_DELAY));
  /** @type {({ best: number | null } & Searched) | null} */
  const answer =
    moves.length === 1
      ? { best: moves[0].id }
      : await search("solve", { ...question, best: true }, signal);
  await pause;
  signal.throwIfAborted();
  if (answer && answer.best !== null) return playMove(answer.best);
  // A guess would not be perfect play, so the user is told.
  say("turn", `The solver has no move: ${whyUnknown(answer)}. You may move for it.`);
  element("play-retry").hidden = false;
  offer(shown, moves);
}

/** @param {Scene} shown @param {Move[]} moves @param {Outcome[]} marks */
function offer(shown, moves, marks = []) {
  offered = moves;
  const verdicts = marks.map((mark) =>
    !mark ? "unknown" : mark === "tie" ? "ties" : mark === game().side ? "wins" : "loses",
  );
  /** @param {number} index */
  const key = (index) => String(KEYS[index] ?? "");
  const rings = moves.flatMap(({ spot }, index) => {
    const text = `${key(index)} ${verdicts[index] ?? ""}`.trim();
    return spot ? [{ spot, colour: RING_COLOURS[verdicts[index] ?? "unknown"], text }] : [];
  });
  showPosition(shown, steps, rings);
  const buttons = moves.map(({ id, name }, index) => {
    const properties = {
      id: `move-${index + 1}`,
      className: verdicts[index] ?? "",
      onclick: () => attempt(() => choose(id)),
    };
    const verdict = verdicts[index] ? ` (${verdicts[index]})` : "";
    const shortcut = key(index) ? [make("kbd", {}, key(index)), " "] : [];
    return make("button", properties, ...shortcut, name + verdict);
  });
  refill("moves", buttons);
  element("moves").ariaBusy = "false";
}

/** @param {number} id */
function playMove(id) {
  game().line.push(id);
  return advance();
}

/** Plays a move if it is still on offer. @param {number | undefined} id */
function choose(id) {
  return id !== undefined && offered.some((move) => move.id === id) && playMove(id);
}

/** Plays the move that is made at a vertex or an edge, if there is just one. @param {Spot} clicked */
function chooseAt({ vertex, edge }) {
  const here = offered.filter(({ spot }) =>
    vertex === undefined ? edge !== undefined && spot?.edge === edge : spot?.vertex === vertex,
  );
  if (here.length > 1) say("turn", "Several moves are made there: pick one from the list.");
  return here.length === 1 && choose(here[0].id);
}

/** The length of the line before the user's last move, or -1. */
function lastOwnTurn() {
  const [floor, { line, side }] = [prescribed().length, game()];
  return steps.findLastIndex(
    ({ mover }, index) => mover === side && index >= floor && index < line.length,
  );
}

function undo() {
  if (lastOwnTurn() < 0) return;
  game().line.length = lastOwnTurn();
  return advance();
}

function reset() {
  game().line = prescribed();
  return enter();
}

/** @type {View} */
export const playView = {
  clear,
  enter,
  line: () => game().line,
  gestures: { click: chooseAt },
  keys: {
    u: undo,
    r: reset,
    w: () => control("marks").click(),
    ...Object.fromEntries(KEYS.map((key) => [key, () => choose(offered[key - 1]?.id)])),
  },
};

onClick("undo", undo);
onClick("reset", reset);
onClick("play-retry", advance);
onChange("marks", advance);
onChange("side", () => {
  game().side = /** @type {Player} */ (control("side").value);
  return reset();
});
