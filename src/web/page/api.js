// Asks the server.

/** @import {Advice} from "./answers.js" */
import { Address } from "./address.js";

/** Answers are kept so that Back is at once, but not for long, since the index may grow. */
const KEPT_MILLISECONDS = 60_000;
/** @type {Map<string, Promise<unknown>>} */
const kept = new Map();

/** The server's word on why it does not answer as asked. */
export class Refusal extends Error {
  /**
   * @param {Advice[]} advice
   * @param {number} status
   */
  constructor(advice, status) {
    super(advice[0]?.text);
    this.advice = advice;
    /** The request was wrong, and not just too slow or ill-timed. */
    this.isFinal = [400, 404].includes(status);
  }
}

/** @type {(route: string, params: Address) => string} */
export const url = (route, params) => `api/v1/${route}${params.href}`;

/** @type {(target: string, request: RequestInit) => Promise<unknown>} */
export async function request(target, request) {
  const response = await fetch(target, request).catch(() => {
    throw new Error("The server does not answer. Is it still running?");
  });
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => ({}));
  throw answer.advice
    ? new Refusal(answer.advice, response.status)
    : new Error(`The server answers "${response.statusText}".`);
}

/**
 * @template T
 * @param {string} route
 * @param {Address} params
 * @returns {Promise<T>}
 */
export function ask(route, params = new Address()) {
  const target = url(route, params);
  if (!kept.has(target)) {
    const answer = request(target, {});
    kept.set(target, answer);
    answer.then(
      () => setTimeout(() => kept.delete(target), KEPT_MILLISECONDS),
      () => kept.delete(target),
    );
  }
  return /** @type {Promise<T>} */ (kept.get(target));
}

/** @type {(route: string, params: Address) => void} */
export const forget = (route, params) => void kept.delete(url(route, params));

export const forgetAll = () => kept.clear();

/**
 * Has the server tell what some text is.
 * @param {Blob | string} text
 * @param {Address} params
 */
export function read(text, params) {
  return /** @type {Promise<import("./answers.js").Reading>} */ (
    request(url("read", params), { method: "POST", body: text })
  );
}
