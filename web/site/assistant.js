// A worker that answers the game's requests with a second copy of the program. Its first message says what it is to be.

import { Host } from "./host.js";
import { Store } from "./store.js";

const host = new Host(new Store(), { print: (line) => console.log(line), reply: (bytes) => postMessage(bytes) });

self.onmessage = ({ data: { program, maker } }) => {
  const ready = host.instantiate(program);
  self.onmessage = async ({ data: { request, changes } }) => {
    await ready;
    for (const [path, file] of changes) host.store.change(path, file);
    host.exports.assistant_answer(maker, host.give(request));
  };
};
