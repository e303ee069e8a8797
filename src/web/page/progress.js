// The jobs that add games, each with its progress. Rows change in place, so that a click or the focus is not lost.

/** @import {Job} from "./jobs.js" */
import { button, html } from "./dom.js";
import { capitalised, counted, grouped } from "./format.js";
import { askFor, isActive, watchJobs } from "./jobs.js";
import { complaints, say } from "./messages.js";

export const jobRows = html("ol", { class: "jobs", "aria-label": "Progress" });
/** @type {Map<string, (job: Job) => void>} */
const painters = new Map();

/** @type {(job: Job) => string} */
function outcome({ stage, status, summary }) {
  const counts = [
    summary?.indexed ? `${counted(summary.indexed, "game")} added` : stage === "done" && "No new games",
    summary?.duplicates && `${grouped(summary.duplicates)} already there`,
    summary?.skipped && `${grouped(summary.skipped)} left out`,
  ].filter(Boolean);
  const sentences = [stage === "stopped" ? "Stopped" : status, counts.join(", ")].filter(Boolean);
  return sentences.map((text) => text.replace(/(?<![.?])$/, ".")).join(" ");
}

/** @type {(element: HTMLElement, lines: string[]) => void} */
function fill(element, lines) {
  if (element.children.length !== lines.length) element.replaceChildren(...lines.map((line) => html("li", {}, line)));
}

/** @type {(job: Job) => (job: Job) => void} */
function addRow({ id, title }) {
  const status = html("p");
  const bar = html("progress", { "aria-label": title });
  const stop = button("Stop", () => askFor("stop", { id }).catch((error) => say(complaints(error))));
  const notes = html("ul", { class: "facts" });
  const problems = html("ul", { class: "facts" });
  const fold = html("details", {}, html("summary", {}, "Games with problems"), problems);
  const row = html("li", {}, html("h3", {}, title), status, stop, bar, notes, fold);
  jobRows.prepend(row);
  return (job) => {
    row.className = job.stage;
    status.textContent = isActive(job) ? `${capitalised(job.status)}…` : outcome(job);
    status.role = isActive(job) ? null : "status";
    stop.hidden = !isActive(job);
    bar.hidden = job.stage !== "running";
    if (job.total) bar.value = job.done / job.total;
    else bar.removeAttribute("value");
    fill(notes, job.notes);
    fill(problems, job.problems);
    fold.hidden = job.problems.length === 0;
  };
}

watchJobs(({ jobs }) => {
  for (const job of jobs) {
    // A server that was started again counts from 0.
    const key = `${job.id} ${job.title}`;
    if (!painters.has(key)) painters.set(key, addRow(job));
    painters.get(key)?.(job);
  }
});
