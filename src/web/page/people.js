// Puts people in the address in the place of typed names, so that no later filter can mean a namesake.

/** @import {Advice} from "./answers.js" */
import { Address } from "./address.js";
import { ask } from "./api.js";
import { exactly } from "./measures.js";
import { filtersOf, PLAYERS } from "./search.js";

/**
 * @typedef {{asked_as: string, name: string}} Person
 * @typedef {{address: Address, advice: Advice[]}} Pinned
 */

/**
 * @param {Address} address
 * @param {Advice[]} advice Its offers of namesakes are made to replace the person.
 * @param {Person[]} people
 * @returns {Pinned}
 */
export function pinned(address, advice, people) {
  const meant = new Map(people.map(({ asked_as, name }) => [asked_as, exactly(name)]));
  /** @type {(typed: string) => string} */
  const person = (typed) => meant.get(typed) ?? typed;
  const holders = [...PLAYERS, "name"];
  return {
    address: new Address(address.pairs.map(([name, value]) => [name, holders.includes(name) ? person(value) : value])),
    advice: advice.map(({ suggestions, ...rest }) => ({
      ...rest,
      suggestions: suggestions.map((it) => ({ ...it, replace: person(it.replace) })),
    })),
  };
}

/**
 * For the players of a search or a review. A name that fits only one person stays as it was typed.
 * @type {(address: Address) => Promise<Pinned>}
 */
export async function withPeople(address) {
  const reviewed = address.get("view") === "review" && address.get("name");
  const filters = reviewed ? filtersOf(address).plus("player", reviewed) : filtersOf(address);
  if (filters.only(PLAYERS).pairs.every(([, name]) => name.startsWith("="))) return { address, advice: [] };
  /** @type {{people: Person[], advice: Advice[]}} */
  const { people, advice } = await ask("people", filters);
  return pinned(address, advice, people);
}
