// What Emscripten's C library asks of its host. Luau links these in, but no mod can reach its clocks or its calendar.

const NANOSECONDS_PER_MILLISECOND = 1e6;
/** The bytes of one entry in a list of buffers: an address and a length. */
const BUFFER_ENTRY_BYTES = 8;

/** @param {import("./host.js").Host} host */
export function cFunctions(host) {
  return {
    emscripten_get_now: () => performance.now(),
    emscripten_date_now: () => Date.now(),

    clock_time_get(_clock, _precision, result) {
      host.memory().setBigUint64(result, BigInt(Math.round(performance.now() * NANOSECONDS_PER_MILLISECOND)), true);
      return 0;
    },

    // Only a message before an abort is ever written.
    fd_write(_file, buffers, count, written) {
      const memory = host.memory();
      let total = 0;
      for (let entry = buffers; entry < buffers + count * BUFFER_ENTRY_BYTES; entry += BUFFER_ENTRY_BYTES) {
        const bytes = host.bytesAt(memory.getUint32(entry, true), memory.getUint32(entry + 4, true));
        host.printAside(new TextDecoder().decode(bytes));
        total += bytes.length;
      }
      memory.setUint32(written, total, true);
      return 0;
    },
  };
}
