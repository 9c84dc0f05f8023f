// One running copy of the program, and the functions that it imports. src/platform/web/page.rs says what each does.

import { cFunctions } from "./c-library.js";

/**
 * What a copy is given besides its files. One with no window needs only `print`, and a command line or `reply`.
 * @typedef {object} Surroundings
 * @property {(line: string, isAside: boolean) => void} print
 * @property {string[]} [commandLine] The arguments after the program's name.
 * @property {(bytes: Uint8Array) => void} [reply]
 * @property {boolean} [resumes]
 * @property {import("./files-dialog.js").FilesDialog} [files]
 * @property {import("./locks.js").Locks} [locks]
 * @property {import("./speaker.js").Speaker} [speaker]
 * @property {import("./workers.js").Workers} [workers]
 */

export class Host {
  /** @type {WebAssembly.Exports} */
  exports;
  /** @type {import("./store.js").Store} */
  store;
  #surroundings;
  /** The bytes that the program is about to take. */
  #given;

  /**
   * @param {import("./store.js").Store} store
   * @param {Surroundings} surroundings
   */
  constructor(store, surroundings) {
    this.store = store;
    this.#surroundings = surroundings;
  }

  /**
   * @param {WebAssembly.Module} program
   * @param {Record<string, Function>} graphics miniquad's functions. Without them, the program cannot open a window.
   */
  async instantiate(program, graphics = {}) {
    const supplied = { ...graphics, ...cFunctions(this), ...this.#functions() };
    const imports = {};
    for (const { module, name } of WebAssembly.Module.imports(program)) {
      imports[module] ??= {};
      imports[module][name] = supplied[name] ?? (() => {
        throw new Error(`The program has called ${name}, which it was not given.`);
      });
    }
    this.exports = (await WebAssembly.instantiate(program, imports)).exports;
    this.exports.__wasm_call_ctors();
    // A change may be the program's own, and it must not be called while it is running.
    this.store.listen(() => queueMicrotask(this.exports.files_changed));
  }

  /** Runs the command line, and returns its status. A window goes on after that. */
  runMain() {
    return this.exports.main(0, 0);
  }

  /** A view of the program's memory. It is good only until that next grows. */
  memory() {
    return new DataView(this.exports.memory.buffer);
  }

  /**
   * @param {number} start
   * @param {number} length
   */
  bytesAt(start, length) {
    return new Uint8Array(this.exports.memory.buffer, start, length);
  }

  /**
   * Keeps bytes for the program to take, and returns their number, or −1 for none.
   * @param {Uint8Array | undefined} bytes
   */
  give(bytes) {
    this.#given = bytes;
    return bytes?.length ?? -1;
  }

  /** @param {string} line */
  printAside(line) {
    this.#surroundings.print(line, true);
  }

  #functions() {
    const { store } = this;
    const { print, commandLine, reply, resumes, files, locks, speaker, workers } = this.#surroundings;
    const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
    const bytesOf = (span) => this.bytesAt(this.memory().getUint32(span, true), this.memory().getUint32(span + 4, true));
    const textOf = (span) => decoder.decode(bytesOf(span));
    const giveTexts = (texts) => this.give(encoder.encode(texts.map((text) => `${text}\0`).join("")));
    return {
      take_bytes: (buffer) => this.bytesAt(buffer, this.#given.length).set(this.#given),
      milliseconds_since_start: () => performance.now(),
      milliseconds_since_1970: () => Date.now(),
      print: (line, isAside) => print(textOf(line), Boolean(isAside)),
      command_line: () => giveTexts(["siltworks", ...commandLine]),
      session_id: () => crypto.getRandomValues(new Uint32Array(1))[0],
      resumes: () => resumes,
      hand_over: (path) => files.download(textOf(path)),
      show_files: () => files.show(),
      speaker_start: () => speaker.start(this),

      store_list: (prefix) => giveTexts(store.pathsUnder(textOf(prefix))),
      store_read: (path) => this.give(store.files.get(textOf(path))?.bytes),
      store_modified: (path) => store.files.get(textOf(path))?.modified ?? -1,
      store_write: (path, bytes) => store.write(textOf(path), bytesOf(bytes).slice()),
      store_remove: (path) => store.change(textOf(path), undefined),
      store_lock: (path) => locks.take(textOf(path)),
      store_unlock: (path) => locks.release(textOf(path)),
      store_is_locked: (path) => locks.isHeld(textOf(path)),

      assistant_start: (maker) => workers.start(maker),
      assistant_send: (assistant, request) => workers.send(assistant, bytesOf(request).slice()),
      assistant_receive: (assistant) => this.give(workers.receive(assistant)),
      assistant_stop: (assistant) => workers.stop(assistant),
      assistant_reply: (bytes) => reply(bytesOf(bytes).slice()),
    };
  }
}
