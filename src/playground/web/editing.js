// Changing the present board: its draft, undo and redo, and what a change makes untrue.

import { notify } from "./dom.js";
import { Draft } from "./draft.js";
import { gameNamed } from "./games.js";
import { remember, travel } from "./history.js";
import { distance, toFile, toScene } from "./plane.js";
import { choose, subject } from "./subjects.js";

/** The present board's draft. It has none if its rules are its own. @type {Draft | undefined} */
export let draft;

export const game = () => gameNamed(draft?.file.game);

/** The fields that the board takes, also while it has no game. */
export const fields = () => game()?.fields ?? [draft?.file.sets ? "sets" : "edges"];

export const isDirected = () => game()?.directed ?? Boolean(draft?.file.directed);

export function beginEditing() {
  const present = subject();
  const isShipped = () =>
    present.board.startsWith("{") && gameNamed(JSON.parse(present.board).game);
  const text = present.draft ?? (isShipped() ? present.board : undefined);
  draft = text === undefined ? undefined : new Draft(text);
  // A graph that names no game is of no use as it is, so it is edited in place.
  if (draft && !present.board) {
    Object.assign(present, { past: [], saved: String(draft) });
    write(draft);
  }
}

/** @param {Draft} changed */
function write(changed) {
  const [board, lack] = [changed.toBoard(game()), changed.lack(game())];
  Object.assign(subject(), { draft: String(changed), board, lack });
}

/** Starts a board of its own. @param {object} file */
export function beginBoard(file) {
  choose({ title: "New board", stem: "board", board: "", draft: JSON.stringify(file) });
  beginEditing();
}

/**
 * Changes the board. One that was opened or built is left as it is: its copy is edited.
 * @param {(draft: Draft) => unknown} change @param {boolean} isRenaming
 */
export function change(change, isRenaming = false) {
  if (!draft) return;
  const [before, play, links] = [String(draft), draft.play(), draft.links()];
  const gameBefore = draft.file.game;
  try {
    change(draft);
  } catch (error) {
    draft = new Draft(before);
    throw error;
  }
  if (draft.file.game === gameBefore && draft.links() !== links) delete draft.file.base;
  notify("");
  if (draft.file.legend && !isRenaming && draft.play() !== play) {
    delete draft.file.legend;
    notify(
      "The legend is dropped, as it told of the board before this change. Undo brings it back.",
    );
  }
  if (!subject().past) {
    const { title, stem, caveat, gadget, origin, formula } = subject();
    const copy = { title: `${title}, edited`, stem, board: "", saved: before };
    choose({ ...copy, caveat, gadget, origin, formula });
  }
  remember(subject(), before);
  write(draft);
}

/** Undoes or redoes, and says whether there was anything to. @param {"past" | "future"} direction */
export function retrace(direction) {
  const text = draft && travel(subject(), String(draft), direction);
  if (!text) return false;
  draft = new Draft(text);
  notify("");
  write(draft);
  return true;
}

/** Gives every vertex the place that it has in the scene, so that none jumps at the next change.
 * @param {Draft} pinned @param {Scene} scene */
export function pin(pinned, scene) {
  const { file, positions } = pinned;
  if (file.vertices.every((name) => positions.has(name))) return;
  if (positions.size === 0) delete file.bends;
  const known = new Set(file.vertices);
  for (const { name, at } of scene.vertices.filter(({ name }) => known.has(name))) {
    const own = positions.get(name);
    if (!own || distance(toScene(scene, own), at) > 0.01) positions.set(name, toFile(scene, at));
  }
}
