// The list of the player's files, from which they can download, delete and open, and the warning that some are not stored.

import { DATA_FOLDER } from "./store.js";

/** The game's own bookkeeping, which is not listed. */
const UNLISTED = /\.lock$|\/\.|silt\.d\.luau$/;
/** How long a download has to begin, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export class FilesDialog {
  /** For each file that the browser would not store, what is wrong with its storage. */
  unstored = new Map();
  /** Hands files that the player has chosen to the game. */
  open = () => {};
  #store;
  #dialog = document.querySelector("#files");
  #warning = document.querySelector("#warning");

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    store.listen(() => this.#fill());
    document.querySelector("#warning-files").onclick = () => this.show();
    document.querySelector("#warning-hide").onclick = () => {
      this.#warning.hidden = true;
      canvas.focus();
    };
    document.querySelector("#chooser").onchange = ({ target }) => {
      this.open([...target.files]);
      target.value = "";
      this.#dialog.close();
    };
    this.#dialog.onclose = () => canvas.focus();
    addEventListener("beforeunload", (event) => {
      if (this.#listedUnstored().length > 0) event.preventDefault();
    });
  }

  show() {
    this.#dialog.showModal();
    this.#fill();
  }

  /** @param {string} path */
  download(path) {
    const href = URL.createObjectURL(new Blob([this.#store.files.get(path).bytes]));
    element("a", { href, download: path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }

  /**
   * Notes that a file could not be stored, or with no `fault`, that it has been.
   * @param {string} path
   * @param {string | undefined} fault
   */
  setUnstored(path, fault) {
    if (fault) {
      this.unstored.set(path, fault);
    } else if (!this.unstored.delete(path)) {
      return;
    }
    const paths = this.#listedUnstored();
    this.#warning.hidden = paths.length === 0;
    if (paths.length > 0) {
      const which = paths.length === 1 ? paths[0].slice(DATA_FOLDER.length) : `${paths.length} files`;
      document.querySelector("#warning-text").textContent =
        `This browser's storage ${this.unstored.get(paths[0])}, so ${which} will last only as long as this tab. ` +
        "Download what you want to keep, or delete other files to make room.";
    }
    this.#fill();
  }

  #listedUnstored() {
    return [...this.unstored.keys()].filter((path) => !UNLISTED.test(path));
  }

  #fill() {
    if (!this.#dialog.open) return;
    const paths = this.#store.pathsUnder(DATA_FOLDER).filter((path) => !UNLISTED.test(path));
    paths.sort((a, b) => this.unstored.has(b) - this.unstored.has(a) || a.localeCompare(b));
    document.querySelector("#file-list").replaceChildren(...paths.map((path) => this.#rowOf(path)));
  }

  #rowOf(path) {
    const name = path.slice(DATA_FOLDER.length);
    const isUnstored = this.unstored.has(path);
    const remove = () => confirm(`Delete ${name} for good?`) && this.#store.change(path, undefined);
    return element(
      "tr",
      {},
      element("td", { className: isUnstored ? "unstored" : "" }, isUnstored ? `${name} (not stored)` : name),
      element("td", { className: "size" }, `${Math.ceil(this.#store.files.get(path).bytes.length / 1000)} kB`),
      element("td", {}, element("button", { onclick: () => this.download(path) }, "Download")),
      element("td", {}, element("button", { onclick: remove }, "Delete")),
    );
  }
}
