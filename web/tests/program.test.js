// The program itself, with no window: it is the same game as the desktop's.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { ROOT, SITE, Site, runNatively } from "./browser.js";

const site = await Site.start();
after(() => site.stop());

test("the site is under 6 MB compressed", () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 6e6);
});

// The linker makes an import of any function that it cannot find, and says nothing.
test("the program imports only what the page supplies, or what it is known never to call", () => {
  const neverCalled = /^(__wb.*|_abort_js|_tzset_js|_localtime_js|_gmtime_js|quad_url_link_open|js_create_string|js_free_object)$/;
  const scripts = ["gl.js", "host.js", "c-library.js"].map((name) => readFileSync(join(SITE, name), "utf8")).join();
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(join(SITE, "siltworks.wasm"))));
  const missing = imports.map(({ name }) => name).filter((name) => !new RegExp(`\\b${name}\\b`).test(scripts));
  assert.deepEqual(missing.filter((name) => !neverCalled.test(name)), []);
});

test("the golden scenes end in the desktop's hashes", async () => {
  const folder = join(ROOT, "tests/golden");
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
  const snapshot = readFileSync(join(ROOT, "tests/it/snapshots/it__golden__scenes_end_in_their_golden_hashes.snap"), "utf8");
  const wanted = snapshot.match(/^[0-9a-f]{16} .*$/gm);
  assert.ok(wanted.length > 10);
  const got = [];
  for (const scene of wanted.map((line) => line.split(" ")[1])) {
    const { output, errors } = await site.run(["run", scene, "--ticks", "240", "--json"], files);
    got.push(`${output ? JSON.parse(output).hash : errors} ${scene}`);
  }
  assert.deepEqual(got, wanted);
});

test("Lua's mathematics gives the desktop's results to the last bit", async () => {
  const files = {
    "sums.lua": `
      local function bits(value) return bit32.bxor(string.unpack("I4I4", string.pack("d", value))) end
      local functions = { power = function(x) return x ^ (7 * x) end, atan2 = function(x) return math.atan2(x, 0.3) end }
      local names = string.split("sin cos tan asin acos atan sinh cosh tanh exp log log10 noise power atan2", " ")
      for _, name in names do
        local sum = 0
        for step = 1, 20000 do sum += bits((functions[name] or math[name])(step / 20001)) end
        print(name, sum)
      end`,
  };
  assert.equal((await site.run(["run", "sums.lua"], files)).output, runNatively(["run", "sums.lua"], files).output.trim());
});

test("the mods' Lua tests pass", async () => {
  const { status, output, errors } = await site.run(["test"]);
  assert.equal(status, 0, errors + output.split("\n").filter((line) => !line.startsWith("  ok")).join("\n"));
  assert.match(output, /\n[1-9]\d\d+ passed, 0 failed$/);
});
