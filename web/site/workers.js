// The page's end of each assistant: a worker that runs a second copy of the program.

export class Workers {
  #program;
  #store;
  /** Each worker, with the replies that the game has yet to take, by its number. */
  #running = new Map();
  #started = 0;

  /**
   * @param {WebAssembly.Module} program
   * @param {import("./store.js").Store} store
   */
  constructor(program, store) {
    this.#program = program;
    this.#store = store;
  }

  /** @param {number} maker The program's own function that makes the assistant. */
  start(maker) {
    const worker = new Worker(new URL("assistant.js", import.meta.url), { type: "module" });
    const replies = [];
    worker.onmessage = ({ data }) => replies.push(data);
    worker.postMessage({ program: this.#program, maker });
    this.#started += 1;
    this.#running.set(this.#started, { worker, replies, sent: new Map() });
    return this.#started;
  }

  /**
   * Sends a request, with the files that have changed since the last.
   * @param {number} number
   * @param {Uint8Array} request
   */
  send(number, request) {
    const running = this.#running.get(number);
    const { files } = this.#store;
    const paths = [...new Set([...files.keys(), ...running.sent.keys()])];
    const changed = paths.filter((path) => files.get(path) !== running.sent.get(path));
    running.worker.postMessage({ request, changes: changed.map((path) => [path, files.get(path)]) });
    running.sent = new Map(files);
  }

  /** @param {number} number */
  receive(number) {
    return this.#running.get(number).replies.shift();
  }

  /** @param {number} number */
  stop(number) {
    this.#running.get(number).worker.terminate();
    this.#running.delete(number);
  }
}
