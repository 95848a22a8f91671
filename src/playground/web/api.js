// Asking the server. It alone knows the rules, and who wins.

import { NoServer, element, isAbort } from "./dom.js";

/** A search shorter than this shows no Cancel button, in milliseconds. */
const QUIET_TIME = 200;
const MAX_BODY = 16 << 20;

let task = new AbortController();
/** @type {Set<AbortController>} */
const searches = new Set();

/** Gives up whatever the page was waiting for, and gives the signal of the task that replaces it. */
export function beginTask() {
  task.abort();
  task = new AbortController();
  return task.signal;
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, question, signal) {
  const body = question instanceof Blob ? question : new Blob([JSON.stringify(question)]);
  if (body.size > MAX_BODY) throw new Error("the playground takes 16 MiB at a time");
  // A file's extension says which format it has.
  const query = question instanceof File ? `?${encodeURIComponent(question.name)}` : "";
  const response = await fetch(`api/${name}${query}`, { method: "POST", body, signal }).catch(
    (error) => {
      signal?.throwIfAborted();
      throw isAbort(error)
        ? error
        : new NoServer("The server does not answer. Is `reductio play` still running?");
    },
  );
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  signal?.throwIfAborted();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * As `ask`, for a question that can take long. Gives `null` if the user cancels it.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} question
 * @param {AbortSignal} signal
 */
export async function search(name, question, signal) {
  const own = new AbortController();
  searches.add(own);
  const timer = setTimeout(() => (element("busy").hidden = false), QUIET_TIME);
  try {
    return await ask(name, question, AbortSignal.any([signal, own.signal]));
  } catch (error) {
    if (signal.aborted || !own.signal.aborted) throw error;
    return null;
  } finally {
    clearTimeout(timer);
    searches.delete(own);
    if (searches.size === 0) element("busy").hidden = true;
  }
}

/** The server stops a search when its connection closes. */
export function cancelSearches() {
  searches.forEach((search) => search.abort());
}

/** Why a search gave no result. @param {Searched | null} answer */
export const whyUnknown = (answer) => answer?.limit ?? "cancelled";
