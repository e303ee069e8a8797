// The jobs by which `pgnlike open` adds games. Each request brings the secret from the address that it opened.

import { Address } from "./address.js";
import { forgetAll, Refusal, request, url } from "./api.js";

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {string} title
 * @property {"waiting" | "running" | "done" | "stopped" | "failed"} stage
 * @property {string} status What it is doing, or why it failed.
 * @property {number} done
 * @property {number | null} total
 * @property {{seen: number, indexed: number, duplicates: number, skipped: number} | null} summary
 * @property {string[]} notes
 * @property {string[]} problems
 *
 * @typedef {object} JobList
 * @property {string} folder
 * @property {number} games
 * @property {string[]} me
 * @property {string[]} fetches
 * @property {Job[]} jobs
 */

const SECRET = "pgnlike-secret";
const POLL_MILLISECONDS = 400;

/** @type {JobList | undefined} */
let list;
/** @type {((list: JobList) => void)[]} */
const watchers = [];
let poll = 0;
let uploads = 0;
/** For a browser that keeps nothing. */
let ownSecret = "";

/** It is missing where the page cannot write. */
export const jobList = () => list;

/** @type {(job: Job) => boolean} */
export const isActive = (job) => job.stage === "waiting" || job.stage === "running";

/** @param {(list: JobList) => void} watcher */
export const watchJobs = (watcher) => void watchers.push(watcher);

/** It leaves the address, so that links can be shared, and is kept for the page's other tabs. */
function secret() {
  const given = new URLSearchParams(location.hash.slice(1)).get("secret");
  if (given) {
    ownSecret = given;
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  try {
    if (given) localStorage.setItem(SECRET, given);
    return localStorage.getItem(SECRET) ?? ownSecret;
  } catch {
    return ownSecret;
  }
}

/** @type {(route: string, params: Address, init?: RequestInit) => Promise<void>} */
async function send(route, params, init = {}) {
  const headers = { Authorization: `Bearer ${secret()}` };
  const answer = /** @type {JobList} */ (await request(url(route, params), { ...init, headers }));
  if (answer.games !== list?.games || answer.me.join() !== list.me.join()) forgetAll();
  list = answer;
  for (const watcher of watchers) watcher(answer);
  if (uploads > 0 || answer.jobs.some(isActive)) pollSoon();
}

function pollSoon() {
  clearTimeout(poll);
  poll = setTimeout(() => send("jobs", new Address()).catch(loseTouch), POLL_MILLISECONDS);
}

/**
 * A job that cannot be asked after must not seem to go on.
 * @param {Error} error
 */
function loseTouch(error) {
  if (!list) return;
  for (const job of list.jobs.filter(isActive)) Object.assign(job, { stage: "failed", status: error.message });
  for (const watcher of watchers) watcher(list);
}

/** Finds out whether the page can write, and whether its index is still empty. */
export async function loadJobs() {
  if (!secret() || list?.games) return;
  await send("jobs", new Address()).catch((error) => {
    // `serve` has no jobs, and an earlier run's secret is worth nothing.
    if (!(error instanceof Refusal)) throw error;
  });
}

/** @type {(kind: "fetch" | "samples" | "stop", params?: import("./address.js").Changes) => Promise<void>} */
export const askFor = (kind, params = {}) => send(`jobs/${kind}`, Address.of(params), { method: "POST" });

/** @param {File} file */
export async function upload(file) {
  const isReadable = await file
    .stream()
    .getReader()
    .read()
    .then(Boolean, () => false);
  if (!isReadable) throw new Error(`${file.name} cannot be read. If it is a folder, drop the files that are in it.`);
  uploads++;
  pollSoon();
  await send("jobs/file", Address.of({ name: file.name }), { method: "POST", body: file }).finally(() => uploads--);
}

// Once a file has arrived, the server goes on with it whatever becomes of the page.
addEventListener("beforeunload", (event) => uploads > 0 && event.preventDefault());
