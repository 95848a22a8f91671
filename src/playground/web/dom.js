// Small helpers for the page. Text only ever goes in as text, so no name can become markup.

import { element } from "./stepper.js";

export { control, element, make } from "./stepper.js";

/** @param {string} id @param {string} text */
export function say(id, text) {
  element(id).textContent = text;
  element(id).classList.remove("pending");
}

/** Says what is being waited for. An error ends the wait. @param {string} id @param {string} text */
export function sayPending(id, text) {
  say(id, text);
  element(id).classList.add("pending");
}

/** Tells the user of something that was done, or lost. @param {string} text */
export function notify(text) {
  say("notice", text);
  element("notice").hidden = !text;
}

/** Replaces an element's children, and keeps the focus on the one with the same id.
 * @param {string} id @param {Node[]} children */
export function refill(id, children) {
  const focused = element(id).contains(document.activeElement) && document.activeElement?.id;
  element(id).replaceChildren(...children);
  if (focused) (document.getElementById(focused) ?? element("stage")).focus();
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** The server is gone, which says nothing about any board. */
export class NoServer extends Error {}

/** Whether an error is the server's word on a board or a formula. @param {unknown} error */
export const isVerdict = (error) => !isAbort(error) && !(error instanceof NoServer);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function showError(error) {
  say("error", messageOf(error));
  element("error").hidden = false;
}

/** Runs what the user asked for, and shows its error. Being superseded is no error.
 * @param {() => unknown} action */
export async function attempt(action) {
  element("error").hidden = true;
  try {
    await action();
  } catch (error) {
    if (isAbort(error)) return;
    showError(error);
    document.querySelectorAll(".pending").forEach(({ id }) => say(id, "No answer."));
  }
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  element(id).onclick = () => attempt(action);
}

/** A click handler for a button that gives way to another, which a double click must not press too.
 * @param {() => unknown} action @returns {(event: MouseEvent) => unknown} */
export const onSingleClick = (action) => (event) => event.detail < 2 && attempt(action);

/** @param {string} id @param {() => unknown} action */
export function onChange(id, action) {
  element(id).onchange = () => attempt(action);
}
