// Times benchmark scenes in the browser and on one native thread, in turn. Other scenes can be named as arguments.

import { Site, runNatively } from "./browser.js";

const USUAL = ["sandfall", "water", "mixed", "sph", "smoke", "hooks", "bodies", "picture"];
const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const site = await Site.start();
const rows = {};
for (const name of names) {
  const commandLine = ["bench", name, "--threads", "1", "--json"];
  const outputs = [runNatively(commandLine).output, (await site.run(commandLine)).output];
  const [native, browser] = outputs.map((output) => JSON.parse(output).scenes[0].ms_per_tick);
  rows[name] = { "native ms": +native.toPrecision(2), "browser ms": +browser.toPrecision(2), ratio: +(browser / native).toFixed(1) };
}
console.table(rows);
await site.stop();
