// Keeps the store's data folder in the browser's database, and in step with the game's other tabs.

import { DATA_FOLDER } from "./store.js";

const NAME = "siltworks";
const TABLE = "files";

/** @param {IDBRequest} request */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Opens the database, and copies its files to the store.
 * @param {import("./store.js").Store} store
 * @returns {Promise<IDBDatabase>}
 */
async function load(store) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  const database = await outcomeOf(opening);
  const table = database.transaction(TABLE).objectStore(TABLE);
  const [paths, files] = await Promise.all([table.getAllKeys(), table.getAll()].map(outcomeOf));
  paths.forEach((path, index) => store.change(path, files[index], false));
  return database;
}

/**
 * Writes or removes one file. If that fails, the database keeps what it had.
 * @param {IDBDatabase} database
 * @param {string} path
 * @param {import("./store.js").StoredFile | undefined} file
 */
function commit(database, path, file) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(TABLE, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    if (file) {
      transaction.objectStore(TABLE).put(file, path);
    } else {
      transaction.objectStore(TABLE).delete(path);
    }
    // A tab that is closing would not live to commit it in the usual way.
    transaction.commit();
  });
}

/**
 * Loads the store, and stores each change to it from then on. A file that cannot be stored stays in memory, and is tried
 * again whenever another is removed.
 * @param {import("./store.js").Store} store
 * @param {import("./files-dialog.js").FilesDialog} dialog It is told of those files.
 */
export async function keepInDatabase(store, dialog) {
  const database = await load(store).catch(() => undefined);
  const otherTabs = new BroadcastChannel(NAME);
  otherTabs.onmessage = ({ data }) => store.change(data.path, data.file, false);

  async function keep(path) {
    const file = store.files.get(path);
    try {
      await commit(database, path, file);
    } catch (error) {
      dialog.setUnstored(path, file && (error?.name === "QuotaExceededError" ? "is full" : "cannot be written to"));
      return;
    }
    dialog.setUnstored(path, undefined);
    otherTabs.postMessage({ path, file });
    if (!file) [...dialog.unstored.keys()].forEach(keep);
  }
  store.listen((path, isOwn) => {
    if (isOwn && path.startsWith(DATA_FOLDER)) keep(path);
  });
}
