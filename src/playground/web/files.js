// Opening and saving files. The browser reads and writes them: the server never touches the disk.

import { ask } from "./api.js";
import { control, make, messageOf, notify, refill } from "./dom.js";
import { about, subject } from "./subjects.js";

/** Each format's title and extension. @type {Record<string, [string, string]>} */
const FORMATS = {
  json: ["board file", "json"],
  gadget: ["gadget file", "toml"],
  "dot-graph": ["DOT graph", "dot"],
  "node-link": ["node-link JSON", "json"],
  csv: ["table of edges", "csv"],
  edges: ["edge list", "edges"],
  adjacency: ["adjacency list", "adjlist"],
  nauty: ["nauty graph", "g6"],
  svg: ["SVG picture", "svg"],
  tex: ["TikZ picture", "tex"],
  dot: ["DOT picture", "dot"],
  html: ["HTML page", "html"],
};

/** A longer board file is saved as we write it, since it and its original may not fit in one request. */
const MAX_RESPELT = 5_000_000;

/** The formats on offer, as `offerFormats` last listed them. */
let offered = "";

/** @param {File} file */
export function read(file) {
  return ask("open", file).catch((error) => {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  });
}

/** Lists the formats that suit a board, with the one that it came in first. @param {Subject} shown */
export function offerFormats({ gadget, origin }) {
  const own = gadget === undefined ? (origin?.format ?? "json") : "gadget";
  const formats = [...new Set([own, "json", "svg", "tex", "dot", "html"])];
  if (offered === formats.join()) return;
  offered = formats.join();
  refill(
    "format",
    formats.map((value) => make("option", { value }, FORMATS[value][0])),
  );
}

/** Downloads the board, or its picture, in the chosen format. @param {number[]} line */
export async function save(line) {
  const [saving, format] = [subject(), control("format").value];
  const { counterexample, gadget, draft, caveat } = saving;
  const origin = format === saving.origin?.format ? saving.origin : undefined;
  const caption = !counterexample && caveat ? [caveat] : [];
  // Of a board's draft the server needs only its history, and a request has room for little more.
  const { former, moved } = JSON.parse(draft ?? "{}");
  const sent = draft && gadget === undefined ? JSON.stringify({ former, moved }) : draft;
  const isTooLong = format === "json" && saving.board.length > MAX_RESPELT;
  const question = { ...about(), line, format, caption, counterexample, gadget, draft: sent };
  const { text, notes } = await ask("save", isTooLong ? question : { ...question, origin });
  if (origin || format === (gadget === undefined ? "json" : "gadget")) saving.saved = draft;
  notify(notes.join(" "));
  const href = URL.createObjectURL(new Blob([text]));
  const extension = origin?.extension || FORMATS[format][1];
  make("a", { href, download: `${saving.stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
