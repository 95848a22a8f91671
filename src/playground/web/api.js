// Asking the server. It alone knows the rules, and who wins.

import { NoServer, element } from "./dom.js";

/** A wait shorter than this shows nothing, in milliseconds. */
const QUIET_TIME = 200;
const MAX_BODY = 16 << 20;
/** What the page says while it waits for each answer, if that is not a search's. */
const WAITS = new Map([
  ["open", "Opening the file…"],
  ["reduce", "Building the board…"],
  ["save", "Saving…"],
]);

let task = new AbortController();
let taskListener = () => {};
/** The waits that the page is showing, each with what it says of it. @type {Map<AbortController, string>} */
const waits = new Map();

class Cancelled extends Error {}

/** Gives up whatever the page was waiting for, and gives the signal of the task that replaces it. */
export function beginTask() {
  task.abort();
  task = new AbortController();
  taskListener();
  return task.signal;
}

/** A task begins after each change to the user's work. @param {() => void} listener */
export const onTask = (listener) => (taskListener = listener);

function showWaits() {
  element("busy").hidden = waits.size === 0;
  element("busy-with").textContent = [...new Set(waits.values())].join(" ");
}

/**
 * A long wait is shown, and the user may cancel it.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, question, signal, wait = WAITS.get(name) ?? "Loading the board…") {
  const body = question instanceof Blob ? question : new Blob([JSON.stringify(question)]);
  if (body.size > MAX_BODY) throw new Error("the playground takes 16 MiB at a time");
  // A file's extension says which format it has.
  const query = question instanceof File ? `?${encodeURIComponent(question.name)}` : "";
  const own = new AbortController();
  const either = signal ? AbortSignal.any([signal, own.signal]) : own.signal;
  const timer = setTimeout(() => (waits.set(own, wait), showWaits()), QUIET_TIME);
  let response, text;
  try {
    response = await fetch(`api/${name}${query}`, { method: "POST", body, signal: either });
    text = await response.text();
  } catch {
    either.throwIfAborted();
    throw new NoServer("The server does not answer. Is `reductio play` still running?");
  } finally {
    clearTimeout(timer);
    waits.delete(own);
    showWaits();
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(text);
  const answer = JSON.parse(text);
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * As `ask`, for a question whose answer may be unknown. Gives `null` if the user cancels it.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} question
 * @param {AbortSignal} signal
 */
export const search = (name, question, signal) =>
  ask(name, question, signal, "Solving…").catch((error) => {
    if (error instanceof Cancelled) return null;
    throw error;
  });

/** The server stops a search when its connection closes. */
export function cancelWaits() {
  for (const wait of waits.keys()) wait.abort(new Cancelled("Cancelled."));
}

/** A message without the flag that it names in brackets, which the page has no place for.
 * @param {string} message */
export const withoutFlags = (message) => message.replace(/ \(--[\w-]+\)/g, "");

/** Why a search gave no result. @param {Searched | null} answer */
export const whyUnknown = (answer) => withoutFlags(answer?.limit ?? "cancelled");
