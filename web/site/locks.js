// Locks, by which a tab tells a world that another tab is playing from one that was left.
//
// Browsers have them only on pages that are served securely. Without them, no other tab seems to hold any.

export class Locks {
  /** The names of those that other tabs held when this one started. */
  #foreign = new Set();
  /** For each of this tab's, the function that lets it go. */
  #releases = new Map();

  static async look() {
    const locks = new Locks();
    const state = await navigator.locks?.query().catch(() => undefined);
    locks.#foreign = new Set(state?.held.map((lock) => lock.name));
    return locks;
  }

  /** @param {string} name */
  take(name) {
    const released = new Promise((resolve) => this.#releases.set(name, resolve));
    navigator.locks?.request(name, () => released).catch(() => {});
  }

  /** @param {string} name */
  release(name) {
    this.#releases.get(name)?.();
    this.#releases.delete(name);
  }

  /** @param {string} name */
  isHeld(name) {
    return this.#foreign.has(name) || this.#releases.has(name);
  }

  holdsAny() {
    return this.#releases.size > 0;
  }
}
