// The shipped games, as the server describes them.

import { whyUnknown } from "./api.js";
import { capitalised, nameOf } from "./stepper.js";

/** @type {Game[]} */
export let games = [];

/** The steps from a cell to its neighbours. @type {Start["lattices"]} */
export let lattices = {};

/** @param {Start} start */
export function setGames(start) {
  ({ games, lattices } = start);
}

/** @param {unknown} name */
export const gameNamed = (name) => games.find((game) => game.name === name);

/** @param {Scene} scene @param {Player | "tie"} outcome */
export function resultOf(scene, outcome) {
  if (scene.puzzle) return `The puzzle is ${outcome === "first" ? "solvable" : "unsolvable"}`;
  return outcome === "tie" ? "The game is a tie" : `${capitalised(nameOf(scene, outcome))} wins`;
}

/** That a search gave no result, and why. @param {Scene} scene @param {Searched | null} answer */
export const unknownOf = ({ puzzle }, answer) =>
  `${puzzle ? "Whether it is solvable" : "The winner"} is unknown: ${whyUnknown(answer)}`;
