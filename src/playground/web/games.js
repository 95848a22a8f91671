// The shipped games, as the server describes them.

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
export const resultOf = (scene, outcome) =>
  outcome === "tie" ? "The game is a tie" : `${capitalised(nameOf(scene, outcome))} wins`;
