// Keeping the user's work over a reload, and asking before it is lost.
//
// The work is kept in this tab's storage. That holds only a few megabytes, so texts past those go into
// the browser's database, each once, and the tab's storage has their keys.

import { onTask } from "./api.js";
import { control } from "./dom.js";
import { builder } from "./formula.js";
import { choose, formulaSubject, isUnsaved, subject, subjects } from "./subjects.js";

/** The work as it last was, and as it was when all of its texts had been written. */
const [LATEST, COMPLETE] = ["reductio-workspace", "reductio-workspace-complete"];
/** The characters of long texts that the tab's storage holds itself, and the length of a long one. */
const [ROOM, LONG] = [800_000, 200];
/** No page is told that its tab is closing, so a later one clears the texts of this age away. */
const MAX_AGE = 30 * 24 * 3600 * 1000;

/** The key of each text in the database. It starts with the time of writing. @type {Map<string, string>} */
const keys = new Map();
/** The keys that this page wrote. Another tab may be using those that it inherited. @type {Set<string>} */
const ownKeys = new Set();
/** @type {Promise<IDBDatabase> | undefined} */
let database;
let [writes, hasFailed] = [0, false];

/** Runs one transaction on the texts.
 * @template Result @param {(store: IDBObjectStore) => Result} work @returns {Promise<Result>} */
async function withTexts(work) {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("reductio");
    request.onupgradeneeded = () => request.result.createObjectStore("texts");
    [request.onsuccess, request.onerror] = [() => resolve(request.result), reject];
  });
  const transaction = (await database).transaction("texts", "readwrite");
  const result = work(transaction.objectStore("texts"));
  return new Promise((resolve, reject) => {
    [transaction.oncomplete, transaction.onabort] = [() => resolve(result), reject];
  });
}

/** The work under a name in the tab's storage, if all of it is there. @param {string} name */
async function load(name) {
  const json = sessionStorage.getItem(name) ?? "null";
  /** @type {Set<string>} */
  const wanted = new Set();
  const work = JSON.parse(json, (key, value) => (key === "storedText" && wanted.add(value), value));
  if (wanted.size === 0) return work;
  const requests = await withTexts((store) => [...wanted].map((key) => store.get(key)));
  const texts = new Map([...wanted].map((key, index) => [key, requests[index].result]));
  if ([...texts.values()].includes(undefined)) return null;
  texts.forEach((text, key) => keys.set(text, key));
  return JSON.parse(json, (_, value) => (value?.storedText ? texts.get(value.storedText) : value));
}

/** Brings back what the tab held, and gives its view if this run of the server served it.
 * @param {string} run @returns {Promise<string | undefined>} */
export async function restore(run) {
  const kept = (await load(LATEST)) ?? (await load(COMPLETE));
  if (!kept) return;
  Object.assign(builder, kept.builder);
  control("formula-text").value = kept.pasted;
  /** @type {Subject[]} */
  const [ofFormula, ...others] = kept.subjects;
  // Another run has other files, games and reductions. Only the user's edits outlast it.
  if (kept.run !== run) return void subjects.push(...others.filter(({ past }) => past));
  // The formula's board is built again, as the user may have mended the reduction.
  Object.assign(formulaSubject, ofFormula, { board: "" });
  subjects.push(...others);
  choose(subjects[kept.current]);
  return kept.view;
}

/** The work as JSON, and the key of each text that is left out of that. @param {object} work */
function pack(work) {
  let room = ROOM;
  /** @type {Map<string, string>} */
  const stored = new Map();
  const json = JSON.stringify(work, (_, value) => {
    if (typeof value !== "string" || value.length < LONG) return value;
    if (!keys.has(value) && (room -= value.length) > 0) return value;
    if (!stored.has(value))
      stored.set(value, keys.get(value) ?? `${Date.now()} ${crypto.randomUUID()}`);
    return { storedText: stored.get(value) };
  });
  return { json, stored };
}

/** @param {object} work */
async function keep(work) {
  const { json, stored } = pack(work);
  sessionStorage.setItem(LATEST, json);
  const fresh = [...stored].filter(([text]) => hasFailed || !keys.has(text));
  keys.clear();
  stored.forEach((key, text) => keys.set(text, key));
  if (fresh.length > 0) {
    fresh.forEach(([, key]) => ownKeys.add(key));
    writes += 1;
    await withTexts((store) => fresh.forEach(([text, key]) => store.put(text, key))).finally(
      () => (writes -= 1),
    );
  }
  hasFailed = false;
  if (writes > 0) return;
  sessionStorage.setItem(COMPLETE, sessionStorage.getItem(LATEST) ?? "");
  if (ownKeys.size > 0) await withTexts(sweep);
}

/** Deletes the texts that no tab needs. @param {IDBObjectStore} store */
function sweep(store) {
  if (writes > 0) return;
  const used = new Set(keys.values());
  for (const key of [...ownKeys].filter((key) => !used.has(key))) {
    ownKeys.delete(key);
    store.delete(key);
  }
  const limit = [...used, String(Date.now() - MAX_AGE)].sort()[0];
  store.delete(IDBKeyRange.upperBound(limit, true));
}

/** @param {string} run @param {() => string} view */
export function keepFromNowOn(run, view) {
  const keepAll = () => {
    const [current, pasted] = [subjects.indexOf(subject()), control("formula-text").value];
    keep({ run, view: view(), builder, pasted, subjects, current }).catch(() => (hasFailed = true));
  };
  onTask(keepAll);
  window.onbeforeunload = (event) => {
    keepAll();
    // Closing the tab empties its storage, and the page is not told which of the two is happening.
    if (subjects.some(isUnsaved) || hasFailed || writes > 0) event.preventDefault();
  };
}
