// Starts the game in its page.
//
// `?scene=NAME` opens a scene, and `?world=PATH` a save or a shared picture on the same site. With neither, the game goes
// on from the world that was left.

import { keepInDatabase } from "./database.js";
import { FilesDialog } from "./files-dialog.js";
import { Host } from "./host.js";
import { graphicsFunctions, hasWebGl2 } from "./graphics.js";
import { Locks } from "./locks.js";
import { Speaker } from "./speaker.js";
import { DATA_FOLDER, Store } from "./store.js";
import { Workers } from "./workers.js";
import { PROGRAM_BYTES } from "./built.js";

/** The key under which a tab remembers the link whose world it has since autosaved. */
const PLAYED_LINK = "siltworks-played-link";

const curtain = document.querySelector("#curtain");
const progress = document.querySelector("#progress");

/**
 * Covers the game with a message.
 * @param {string} text
 */
function stopWith(text) {
  curtain.hidden = false;
  progress.hidden = true;
  document.querySelector("#message").textContent = text;
}

/**
 * Downloads and compiles the program, and moves the loading bar meanwhile.
 * @returns {Promise<WebAssembly.Module>}
 */
async function loadProgram() {
  const response = await fetch("siltworks.wasm");
  if (!response.ok) {
    throw new Error(`The game could not be downloaded: the server answered ${response.status}.`);
  }
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length / PROGRAM_BYTES;
      controller.enqueue(chunk);
    },
  });
  // The type is given here, because not every server knows it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/**
 * Fetches what the page's link names, if anything, and returns the arguments that open it.
 * @param {Store} store
 * @returns {Promise<string[]>}
 */
async function followLink(store) {
  const query = new URLSearchParams(location.search);
  if (query.has("world")) {
    const address = new URL(query.get("world"), location.href);
    if (address.origin !== location.origin) {
      throw new Error(`A link can only open a world on this same site, and ${address.href} is on another.`);
    }
    const response = await fetch(address, { mode: "same-origin" });
    if (!response.ok) {
      throw new Error(`The link's world, ${address.pathname}, could not be had: the server answered ${response.status}.`);
    }
    const name = decodeURIComponent(address.pathname).split("/").pop();
    return [store.admit(name, new Uint8Array(await response.arrayBuffer()))];
  }
  return query.has("scene") ? ["--", query.get("scene")] : [];
}

async function start() {
  if (!hasWebGl2()) {
    throw new Error("The game needs WebGL 2, which this browser does not have, or has switched off.");
  }
  const store = new Store();
  const files = new FilesDialog(store);
  const [program, locks, linked] = await Promise.all([
    loadProgram(),
    Locks.look(),
    followLink(store),
    keepInDatabase(store, files),
  ]);
  store.listen((path) => {
    if (path.startsWith(`${DATA_FOLDER}autosaves/`) && store.files.has(path) && locks.holdsAny()) {
      sessionStorage.setItem(PLAYED_LINK, location.search);
    }
  });

  const errors = [];
  const host = new Host(store, {
    commandLine: linked,
    resumes: linked.length === 0 || sessionStorage.getItem(PLAYED_LINK) === location.search,
    print(line, isAside) {
      console.log(line);
      if (isAside) errors.push(line);
    },
    files,
    locks,
    speaker: new Speaker(),
    workers: new Workers(program, store),
  });
  const onCrash = (error) => {
    console.error(error);
    stopWith("The game has stopped. Reload the page to go on from the last autosave.");
  };
  await host.instantiate(program, graphicsFunctions(host, files, onCrash));

  // The message must be painted before the first world keeps the page busy.
  document.querySelector("#message").textContent = "Opening the world…";
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (host.runMain() !== 0) {
    throw new Error(errors.join("\n"));
  }
  curtain.hidden = true;
}

start().catch((error) => {
  const isTooOld = error instanceof WebAssembly.CompileError;
  stopWith(isTooOld ? "This browser is too old for the game, which needs WebAssembly's SIMD and exceptions." : error.message);
});
