// Values that the browser keeps: between visits for all its tabs, or for one tab while it is open.

/** @template T */
export class Stored {
  /**
   * Where the browser refuses to keep the value, it lasts as long as the page.
   * @type {T | undefined}
   */
  #unsaved;
  /** @type {(() => void)[]} */
  #watchers = [];
  #key;
  #check;
  #area;

  /**
   * @param {string} name
   * @param {(found: unknown) => T} check Makes a value of whatever is found, which may be nothing.
   * @param {"localStorage" | "sessionStorage"} area
   */
  constructor(name, check, area = "localStorage") {
    this.#area = area;
    this.#key = `pgnlike.${name}`;
    this.#check = check;
    addEventListener("storage", ({ key }) => {
      if (!key || key === this.#key) this.#tell();
    });
  }

  get isSaved() {
    return this.#unsaved === undefined;
  }

  /** @returns {T} */
  read() {
    try {
      return this.#unsaved ?? this.#check(JSON.parse(window[this.#area].getItem(this.#key) ?? "null"));
    } catch {
      return this.#check(null);
    }
  }

  /**
   * Changes the value as it is now, so that what another tab has stored meanwhile stays.
   * @param {(value: T) => T} change
   */
  update(change) {
    const value = change(this.read());
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(value));
      this.#unsaved = undefined;
    } catch {
      this.#unsaved = value;
    }
    this.#tell();
  }

  /** @param {() => void} watcher Called after a change in any tab. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  #tell() {
    for (const watcher of this.#watchers) watcher();
  }
}
