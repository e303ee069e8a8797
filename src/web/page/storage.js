// Values that the browser keeps between visits, and that all its tabs share.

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

  /**
   * @param {string} name
   * @param {(found: unknown) => T} check Makes a value of whatever is found, which may be nothing.
   */
  constructor(name, check) {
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
      return this.#unsaved ?? this.#check(JSON.parse(localStorage.getItem(this.#key) ?? "null"));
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
      localStorage.setItem(this.#key, JSON.stringify(value));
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
