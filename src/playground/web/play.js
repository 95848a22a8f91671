// The view in which the user plays one side, and the solver the other.

import { ask, beginTask, search, whyUnknown } from "./api.js";
import { control, element, make, onChange, onClick, onSingleClick, refill } from "./dom.js";
import { say, sayPending } from "./dom.js";
import { resultOf, unknownOf } from "./games.js";
import { showPosition } from "./position.js";
import { fit, showForPlay } from "./stage.js";
import { nameOf } from "./stepper.js";
import { about, sceneOf, subject } from "./subjects.js";

/** So that the user sees their own move before the reply, in milliseconds. */
const REPLY_DELAY = 150;
/** The moves that have a key. */
const KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const RING_COLOURS = { wins: "#15803d", loses: "#7b8794", ties: "#b45309", unknown: "#6d28d9" };
const SIGNS = { wins: "✓", loses: "✗", ties: "=", unknown: "?" };
const PUZZLE_WORDS = {
  wins: "solvable",
  loses: "unsolvable",
  ties: "unsolvable",
  unknown: "unknown",
};

/** @type {Player} */
let defaultSide = "first";
/** @type {Scene | undefined} */
let scene;
/** @type {Step[]} */
let steps = [];
/** The moves that the user may make now, each with the spot that stands for it. @type {Move[]} */
let offered = [];
/** The vertex that was last clicked in this turn. @type {number | undefined} */
let picked;

/** @param {Player} side */
export const setDefaultSide = (side) => (defaultSide = side);

/** The moves of a counterexample's line that are made before the user takes over. */
const prescribed = () => subject().line?.slice(0, subject().challenge?.moves ?? 0) ?? [];

/** The game in progress on the present board. It outlasts a visit to another board, or view. */
function game() {
  const { board, played, challenge } = subject();
  if (played?.board === board) return played;
  return (subject().played = { board, line: prescribed(), side: challenge?.side ?? defaultSide });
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
  const laidOut = (scene = await sceneOf(signal));
  if (scene.puzzle) game().side = "first";
  control("side").value = game().side;
  element("has-side").hidden = scene.puzzle;
  say("play-title", scene.puzzle ? "Solve the puzzle" : "Play the solver");
  say("marks-title", scene.puzzle ? "Mark the moves that keep it solvable" : "Mark winning moves");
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
  [offered, picked] = [[], undefined];
  element("play-retry").hidden = true;
  element("moves").ariaBusy = "true";
  sayPending("turn", "…");
  const position = await ask("position", question, signal);
  const [{ moves }, shown] = [position, position.scene ?? start];
  steps = position.steps;
  const { mover, result, repeats } = steps[steps.length - 1];
  control("undo").disabled = lastOwnTurn() < 0;
  offer(shown, mover === side ? moves : []);
  if (position.scene) fit();

  if (!mover && shown.puzzle)
    return say("turn", result === "first" ? "Solved." : "No move is left, and it is not solved.");
  if (!mover) {
    const verdict = result === side ? "You win." : result === "tie" ? "It is a tie." : "You lose.";
    return say("turn", `Game over. ${verdict}`);
  }
  if (mover === side) {
    const { challenge } = subject();
    const task = challenge?.side === side && lastOwnTurn() < 0 ? ` ${challenge.sentence}` : "";
    say("turn", `Your move.${task}`);
    if (!control("marks").checked) return;
    const answer = await search("solve", { ...question, marks: true }, signal);
    offer(shown, moves, answer?.marks);
    const verdict = answer?.outcome
      ? `${resultOf(shown, answer.outcome)} ${shown.puzzle ? "from here" : "with perfect play"}`
      : unknownOf(shown, answer);
    return say("turn", `Your move. ${verdict}.`);
  }
  if (repeats !== null && steps.slice(repeats).every((step) => step.mover !== side))
    return say("turn", "The solver goes round in a loop, in which you have no move.");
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
  const words = verdicts.map((verdict) => (shown.puzzle ? PUZZLE_WORDS[verdict] : verdict));
  const rings = moves.flatMap(({ spot }, index) => {
    const text = `${key(index)} ${words[index] ?? ""}`.trim();
    const brief = key(index) + (SIGNS[verdicts[index]] ?? "");
    return spot ? [{ spot, colour: RING_COLOURS[verdicts[index] ?? "unknown"], text, brief }] : [];
  });
  showPosition(shown, steps, rings);
  const buttons = moves.map(({ id, name }, index) => {
    const properties = {
      id: `move-${index + 1}`,
      className: verdicts[index] ?? "",
      onclick: onSingleClick(() => choose(id)),
    };
    const verdict = words[index] ? ` (${words[index]})` : "";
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

/**
 * Plays the move that is made at a vertex or an edge, if there is just one. A piece's move can also be
 * picked by a click on the piece, and then on where it goes.
 * @param {Spot} clicked
 */
function chooseAt({ vertex, edge }) {
  const near = offered.filter(({ spot, ends }) =>
    vertex === undefined
      ? edge !== undefined && spot?.edge === edge
      : spot?.vertex === vertex || ends.includes(vertex),
  );
  const ofPiece = near.filter(({ ends }) => picked !== vertex && ends.includes(picked ?? -1));
  const onSpot = near.filter(({ spot }) => spot?.vertex === vertex);
  const meant = [ofPiece, onSpot, near].find(({ length }) => length > 0) ?? [];
  picked = vertex;
  if (meant.length > 1) {
    const hasEnds = meant.some(({ ends }) => ends.length > 0);
    const hint = hasEnds ? "click the other end of one, or pick it" : "pick one";
    say("turn", `Several moves are made there: ${hint} from the list.`);
  }
  return meant.length === 1 && choose(meant[0].id);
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
  gestures: { click: (spot, _, isSecond) => !isSecond && chooseAt(spot) },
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
