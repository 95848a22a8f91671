// A line of play, as the stand-alone page holds it and the playground's server sends it.

type Point = [number, number];
type Player = "first" | "second";
/** What the first and the second player are called, at the start of a sentence. In a puzzle, both are empty. */
type Players = [string, string];
type Spot = { vertex?: number; edge?: number };
type Mark =
  | "deleted"
  | "token"
  | "black"
  | "white"
  | "text"
  | "reversed"
  | `${"blue" | "red"}${"" | "-token" | "-goal"}`;
type Marked = Spot & { mark: Mark; label?: string };

/** Literals are numbered as in DIMACS. */
interface Formula {
  variables: { name: string; exists: boolean }[];
  clauses: number[][];
}

interface Step<Mark = Marked> {
  mover: Player | null;
  /** The number of legal moves. */
  choices: number;
  name: string;
  spot: Spot | null;
  edge: number | null;
  /** The vertices of the move's arrow, and those whose stones it captured. */
  path: number[];
  captured: number[];
  /** In a game that need not end, a number that equal positions share. */
  position: number | null;
  /** The first step of the line that had this position, if that is an earlier one. */
  repeats: number | null;
  added: Mark[];
  removed: Mark[];
  sets: [number, boolean] | null;
  /** The clause that has been challenged, from 0, and the literal picked, as in DIMACS. */
  clause: number | null;
  literal: number | null;
  leaves_route: boolean;
  sentence: string;
  reason: string;
  result: Player | "tie" | null;
}

/** In the stand-alone page, a mark is the number that its element carries. */
type PageStep = Step<number> & { before: number | null; at: Point | null; trail: number | null };

interface PageData {
  /** The first `length` of them are the drawn line. */
  steps: PageStep[];
  length: number;
  variables: string[];
  formula: Formula | null;
  players: Players;
  /** The side that the reader may play. */
  reader: Player | null;
  fault: { step: number | null; points: Point[] };
}
