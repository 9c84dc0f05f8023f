// The *store* is the game's files, held in memory so that the game can read them at once.

/** The files under this outlast the page. It is the `data_folder` of src/platform/web/files.rs. */
export const DATA_FOLDER = "/siltworks/";

/** @typedef {{ bytes: Uint8Array, modified: number }} StoredFile */

export class Store {
  /** @type {Map<string, StoredFile>} */
  files = new Map();
  #listeners = [];

  /**
   * Has `listener` called after each change.
   * @param {(path: string, isOwn: boolean) => void} listener `isOwn` is false for a change that was made elsewhere.
   */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Puts a file at a path, or with none removes what is there.
   * @param {string} path
   * @param {StoredFile | undefined} file
   * @param {boolean} isOwn
   */
  change(path, file, isOwn = true) {
    if (file) {
      this.files.set(path, file);
    } else if (!this.files.delete(path)) {
      return;
    }
    for (const listener of this.#listeners) listener(path, isOwn);
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    this.change(path, { bytes, modified: Date.now() });
  }

  /**
   * Takes in a file from outside, for as long as the page lasts, and returns its path.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  admit(name, bytes) {
    const path = `/opened/${name}`;
    this.write(path, bytes);
    return path;
  }

  /** @param {string} prefix */
  pathsUnder(prefix) {
    return [...this.files.keys()].filter((path) => path.startsWith(prefix));
  }
}
