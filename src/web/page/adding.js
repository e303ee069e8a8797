// The three ways to add games, under `pgnlike open`. With an empty index this is the first visit.

/** @import {JobList} from "./jobs.js" */
import { Address } from "./address.js";
import { button, byId, form, html, link } from "./dom.js";
import { counted } from "./format.js";
import { go } from "./history.js";
import { askFor, isActive, jobList, upload, watchJobs } from "./jobs.js";
import { complaints, say } from "./messages.js";
import { isLarge } from "./pieces.js";
import { jobRows } from "./progress.js";

export const ADDING = Address.of({ view: "add" });
const PACKED = /\.(zip|zst|zstd|gz|bz2|xz)$/i;

const offer = html("p", { id: "offer", class: "note" });
const heading = html("h1");
const next = html("p", { class: "actions next" });
const upkeep = html("p", { class: "actions facts" });

/** @type {(work: Promise<void>) => Promise<void>} */
const attend = (work) => work.catch((error) => say(complaints(error)));

const purpose = html("p", {}, "pgnlike finds games that are like yours, and says what they share.");
const samples = button("Try the samples", () => attend(askFor("samples")), { class: "suggestion" });
const trial = html("p", {}, "Just looking? A few dozen famous games come with the program. ", samples);

/** @type {(text: string, changes: import("./address.js").Changes) => HTMLElement} */
const step = (text, changes) => link(text, Address.of(changes), { class: "button" });

/** @param {JobList} list */
function drawState({ games, me, fetches, folder, jobs }) {
  const isBusy = jobs.some(isActive);
  // Lichess sends the oldest games first, so the last is not known before the end.
  const knowsMine =
    me.length > 0 && !jobs.some((job) => isActive(job) && me.includes(job.title.split(" on ")[0] ?? ""));
  const state = JSON.stringify([games, knowsMine, fetches, isBusy]);
  if (heading.dataset.state === state) return;
  heading.dataset.state = state;
  heading.textContent = games > 0 ? "Add games" : "Welcome. First, some games to search";
  purpose.hidden = trial.hidden = games > 0;
  const search = link(`Search ${counted(games, "game")}`, new Address(), { class: "button primary" });
  const own = [
    step("Games like my last one", { q: "games like my last one" }),
    step("Review my games", { view: "review", name: "me" }),
  ];
  next.replaceChildren(...(games > 0 ? [search, ...(knowsMine ? own : [])] : []));
  const update = button("Fetch what is new", () => attend(askFor("fetch")), { disabled: isBusy });
  const fetched = fetches.length > 0 ? [update, html("span", {}, `${fetches.join(", ")}.`)] : [];
  upkeep.replaceChildren(...fetched, html("span", {}, `The games are kept on this computer, in ${folder}`));
}

watchJobs(drawState);

/** @param {File[]} files */
async function addFiles(files) {
  if (!jobRows.isConnected) go(ADDING);
  /** @type {HTMLElement[]} */
  const troubles = [];
  // One that fails must not hold up the others.
  for (const file of files) await upload(file).catch((error) => troubles.push(...complaints(error)));
  if (troubles.length > 0) say(troubles);
}

/**
 * Adds dropped or opened files to the index, unless one may be meant as a game to search by.
 * @param {File[]} files
 * @returns {boolean} Whether it took them.
 */
export function addIfMeant(files) {
  const [file, second] = files;
  const list = jobList();
  if (!list || !file) return false;
  const isMeant = jobRows.isConnected || list.games === 0 || second || isLarge(file) || PACKED.test(file.name);
  if (isMeant) addFiles(files);
  return Boolean(isMeant);
}

/**
 * For a file that was only read. The offer stays until it is answered, whatever the view.
 * @param {File} file
 */
export function offerToAdd(file) {
  if (!jobList()) return;
  const dismiss = button("No, thanks", () => offer.remove(), { class: "suggestion" });
  const add = button("Add it", () => addFiles([file]), { class: "suggestion" });
  add.addEventListener("click", () => offer.remove());
  offer.replaceChildren(`${file.name} was only read, and is not in the index. `, add, dismiss);
  byId("messages").before(offer);
}

/** @type {(heading: string, text: string, ...controls: HTMLElement[]) => HTMLElement} */
const way = (heading, text, ...controls) => html("li", {}, html("h3", {}, heading), html("p", {}, text), ...controls);

function account() {
  const sites = { lichess: "Lichess", chesscom: "Chess.com" };
  const options = Object.entries(sites).map(([value, name]) => html("option", { value }, name));
  const site = html("select", { "aria-label": "Site", "data-key": "site" }, ...options);
  const typing = { autocapitalize: "off", autocomplete: "off", spellcheck: "false", required: true };
  const name = html("input", { "aria-label": "Account", placeholder: "Account name", ...typing });
  const isMe = html("input", { type: "checkbox", id: "me" });
  let hasChosen = false;
  /** The first account is taken for the user's, and one of another name for an opponent's. */
  const suggest = () => {
    const { me = [], jobs = [] } = jobList() ?? {};
    const isFirst = me.length === 0 && !jobs.some((job) => isActive(job) && job.title.includes(" on "));
    if (!hasChosen) isMe.checked = isFirst || me.includes(name.value.trim().toLowerCase());
  };
  const fetchGames = () => {
    say([]);
    attend(askFor("fetch", { source: site.value, what: name.value, me: String(isMe.checked) }));
    name.value = "";
    hasChosen = false;
  };
  const submit = html("button", { type: "submit", class: "primary" }, "Fetch the games");
  const all = form({ class: "actions" }, fetchGames, site, name, submit, html("label", {}, isMe, " This is me"));
  all.addEventListener("input", ({ target }) => {
    hasChosen ||= target === isMe;
    suggest();
  });
  suggest();
  return all;
}

function chooser() {
  const input = html("input", { type: "file", multiple: true, hidden: true, id: "files" });
  input.addEventListener("change", () => {
    addFiles([...(input.files ?? [])]);
    input.value = "";
  });
  return html(
    "p",
    { class: "actions" },
    button("Choose files", () => input.click()),
    input,
  );
}

/** @type {() => Promise<import("./app.js").View>} */
export async function adding() {
  if (!jobList())
    throw new Error("This page only reads. To add games, start `pgnlike open`, and use the address that it opens.");
  const masters = button("Fetch master games", () => attend(askFor("fetch", { source: "twic" })));
  const ways = [
    way("Your own games", "From Lichess or Chess.com, with their clocks. It takes no password.", account()),
    way(
      "Files",
      "Drop PGN files anywhere on this page, of any size. Archives such as .zip and .zst need no unpacking.",
      chooser(),
    ),
    way(
      "Recent master games",
      "The last eight issues of The Week in Chess, to compare with and to learn from.",
      html("p", { class: "actions" }, masters),
    ),
  ];
  const section = html(
    "section",
    { class: "start adding" },
    heading,
    purpose,
    html("ul", {}, ...ways),
    trial,
    next,
    jobRows,
    upkeep,
  );
  return { children: [section], title: "Add games" };
}
