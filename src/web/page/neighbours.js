// The way from an open game to those before and after it in its list, across the ends of the list's pages.

/** @import {Address} from "./address.js" */
/** @import {Page} from "./answers.js" */
import { html, shortcut } from "./dom.js";
import { hasTellingTotal } from "./facets.js";
import { gameStepOf } from "./focus.js";
import { grouped } from "./format.js";
import { go } from "./history.js";
import { loadPage, PAGE_SIZE, reachable } from "./results.js";
import { OPEN_GAME } from "./search.js";
import { picksIn } from "./sending.js";

/**
 * A link into a page that is not loaded yet names its game by number, as in `open=11`. No id is as short.
 * @type {(address: Address) => Promise<Address>}
 */
export async function withGameNamed(address) {
  if (address.has("view") || !/^[1-9]\d{0,4}$/.test(address.get("open") ?? "")) return address;
  const place = Number(address.get("open")) - 1;
  const list = address.without(OPEN_GAME).with({ offset: place - (place % PAGE_SIZE) || null });
  return list.with({ open: (await loadPage(list)).hits[place % PAGE_SIZE]?.id });
}

export class Neighbours {
  #list;
  #ids;
  /** The place of the first of those ids in the whole list. */
  #offset;
  #total;
  #isTotalTelling;
  #place;

  /**
   * @param {Address} address
   * @param {Page | undefined} page
   */
  constructor(address, page) {
    this.#list = address.without(OPEN_GAME);
    this.#ids = (address.get("view") === "lesson" ? picksIn(address) : (page?.hits ?? [])).map(({ id }) => id);
    this.#offset = page?.offset ?? 0;
    this.#total = page ? reachable(page) : this.#ids.length;
    this.#isTotalTelling = !page || hasTellingTotal(page, address);
    this.#place = this.#ids.indexOf(address.get("open") ?? "");
  }

  /** @param {number} step */
  #addressAt(step) {
    const number = this.#offset + this.#place + step + 1;
    const exists = this.#place >= 0 && number >= 1 && number <= this.#total;
    return exists && this.#list.with({ open: this.#ids[this.#place + step] ?? number });
  }

  /**
   * At an end of the list it keeps its place, so that the other does not slip under the pointer.
   * @type {(text: string, step: number) => HTMLElement}
   */
  #turn(text, step) {
    const address = this.#addressAt(step);
    if (!address) return html("span", { "aria-disabled": true }, text);
    return shortcut(text, address, () => go(address, { replaces: true, stayAt: text }), { "data-key": text });
  }

  get element() {
    const number = grouped(this.#offset + this.#place + 1);
    const count = this.#isTotalTelling ? `${number} of ${grouped(this.#total)}` : `No. ${number}`;
    const parts = [
      this.#turn("Previous game", -1),
      html("span", { class: "facts wide" }, count),
      this.#turn("Next game", 1),
    ];
    return this.#place >= 0 && this.#total > 1 && html("p", { class: "actions neighbours" }, ...parts);
  }

  /** @param {string} key */
  press(key) {
    const step = gameStepOf(key);
    const address = step && this.#addressAt(step);
    if (address) go(address, { replaces: true });
    return step !== undefined;
  }
}
