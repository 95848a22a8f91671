// A draft's edges and sets, and how they carry over from one game to another.

/** The keys that a change of game rewrites. */
export const LINK_KEYS = /** @type {const} */ ([
  "edges",
  "sets",
  "weights",
  "targetArc",
  "lattice",
  "directed",
]);

/** An edge keeps its weight, and stays the target, as others go.
 * @param {BoardFile} file @param {(edge: [string, string], index: number) => boolean} isKept */
export function keepEdges(file, isKept) {
  const { edges, weights, targetArc } = file;
  if (!edges) return;
  const kept = [...edges.keys()].filter((index) => isKept(edges[index], index));
  file.edges = kept.map((index) => edges[index]);
  file.weights = weights && kept.map((index) => weights[index]);
  file.targetArc = kept.includes(targetArc ?? -1) ? kept.indexOf(targetArc ?? -1) : undefined;
}

/** @param {BoardFile} file @param {string} from @param {string} to */
export function addEdge(file, from, to) {
  (file.edges ??= []).push([from, to]);
  file.weights?.push(2);
}

/** An arc and its opposite become one edge. @param {BoardFile} file */
function mergeOpposites(file) {
  /** @type {Map<string, number>} */
  const unpaired = new Map();
  keepEdges(file, ([from, to]) => {
    const [arc, opposite] = [JSON.stringify([from, to]), JSON.stringify([to, from])];
    const waiting = from === to ? 0 : (unpaired.get(opposite) ?? 0);
    if (waiting > 0) unpaired.set(opposite, waiting - 1);
    else unpaired.set(arc, (unpaired.get(arc) ?? 0) + 1);
    return waiting === 0;
  });
}

/**
 * Gives a draft the links of another game. They are made from those that were last edited, so that
 * trying games changes nothing.
 * @param {BoardFile} file @param {Game | undefined} before @param {Game} game
 */
export function relink(file, before, game) {
  const base = (file.base ??= {
    ...Object.fromEntries(LINK_KEYS.map((key) => [key, file[key]])),
    directed: before?.directed ?? Boolean(file.directed),
    isOfSets: before?.fields.includes("sets") ?? Boolean(file.sets),
  });
  for (const key of LINK_KEYS) Object.assign(file, { [key]: structuredClone(base[key]) });
  const [hasSets, isOnLattice] = ["sets", "lattice"].map((key) => game.fields.includes(key));
  // An edge is a set of two. Other sets wait for a game that has them.
  if (base.isOfSets && !hasSets) {
    file.edges = file.sets?.flatMap((set) => (set.length === 2 ? [[set[0], set[1]]] : []));
    file.sets = file.sets?.filter((set) => set.length !== 2);
  }
  // On a lattice, arcs join neighbours both ways.
  if (base.directed && (!game.directed || (file.lattice && !isOnLattice))) mergeOpposites(file);
  if (!base.directed && game.directed && file.lattice && isOnLattice)
    for (const [from, to] of [...(file.edges ?? [])]) addEdge(file, to, from);
  if (!isOnLattice) delete file.lattice;
  if (hasSets && !base.isOfSets) {
    file.sets = [...(file.sets ?? []), ...(file.edges ?? [])];
    file.edges = file.weights = file.targetArc = undefined;
  }
  if (game.fields.includes("weights")) file.weights ??= (file.edges ?? []).map(() => 2);
  Object.assign(file, { game: game.name, directed: game.directed });
}
