// Serves the built site on this computer, and drives headless Chromium to it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = join(import.meta.dirname, "../..");
export const SITE = join(ROOT, "target/site");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

/** Runs the desktop's command in a new folder that has these files, and returns its output and that folder. */
export function runNatively(commandLine, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "siltworks-"));
  mkdirSync(join(folder, "mods"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const env = { ...process.env, SILTWORKS_HOME: join(folder, "home") };
  const output = execFileSync(join(ROOT, "target/release/siltworks"), commandLine, { cwd: folder, env, stdio: "pipe" });
  return { output: output.toString(), folder };
}

export class Site {
  /** Files besides the site's own, by their path. */
  extras = new Map([["blank.html", "<!doctype html><link rel=icon href=icon.svg>"]]);

  static async start(flags = []) {
    const site = new Site();
    // The site is in a folder of the server's, which does not know the type of WebAssembly.
    site.server = createServer((request, response) => {
      const path = new URL(request.url, "http://127.0.0.1").pathname.replace("/game/", "") || "index.html";
      try {
        const body = site.extras.get(path) ?? readFileSync(join(SITE, path));
        response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
      } catch {
        response.writeHead(404).end();
      }
    });
    await new Promise((resolve) => site.server.listen(0, "127.0.0.1", resolve));
    site.address = `http://127.0.0.1:${site.server.address().port}/game/`;
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
    site.browser = await chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
    return site;
  }

  async stop() {
    await this.browser.close();
    this.server.close();
  }

  /** A visitor who has nothing stored. */
  visitor(options = {}) {
    return this.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  }

  /** Opens a tab, and waits for the game unless `waits` is false. */
  async open(visitor, query = "", waits = true) {
    const tab = new Tab(await visitor.newPage());
    await tab.page.goto(this.address + query);
    if (waits) await tab.waitForGame();
    return tab;
  }

  /** Runs a command of the browser's program, with no window, and returns its status and its output. */
  async run(commandLine, files = {}) {
    const visitor = await this.visitor();
    const tab = await this.open(visitor, "blank.html", false);
    const ran = await tab.page.evaluate(async ([commandLine, files]) => {
      const [{ Host }, { Store }] = await Promise.all([import("./host.js"), import("./store.js")]);
      const [store, out, aside] = [new Store(), [], []];
      for (const [name, text] of Object.entries(files)) store.write(`/${name}`, new TextEncoder().encode(text));
      const host = new Host(store, { commandLine, print: (line, isAside) => (isAside ? aside : out).push(line) });
      await host.instantiate(await WebAssembly.compile(await (await fetch("siltworks.wasm")).arrayBuffer()));
      return { status: host.runMain(), output: out.join("\n"), errors: aside.join("\n") };
    }, [commandLine, files]);
    await visitor.close();
    return ran;
  }
}

export class Tab {
  /** The errors and warnings in its console. */
  complaints = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => this.complaints.push(error.stack));
    page.on("console", (message) => {
      // Taking a screenshot makes the driver warn of its speed.
      const isOurs = !message.text().includes("GPU stall");
      if (["error", "warning"].includes(message.type()) && isOurs) this.complaints.push(message.text());
    });
  }

  async waitForGame() {
    await this.waitFor("the toolbar", (screen) => screen.count([0, 0, 120, 40], [232, 190, 110]) > 20);
  }

  async screen() {
    return new Screen(await this.page.screenshot());
  }

  async waitFor(what, isThere) {
    const deadline = Date.now() + Number(process.env.SILTWORKS_PATIENCE ?? 90) * 1000;
    for (;;) {
      const screen = await this.screen();
      assert.deepEqual(this.complaints, []);
      if (isThere(screen)) return screen;
      if (Date.now() > deadline) {
        const path = join(ROOT, `target/web-screen ${what}.png`);
        writeFileSync(path, screen.file);
        assert.fail(`never saw ${what}: the screen is in ${path}`);
      }
      await sleep(200);
    }
  }

  /** Waits for a few frames, by which time the game has laid out what the last input did. */
  async settle() {
    for (let frame = 0; frame < 4; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to);
    await this.page.mouse.up();
    await this.settle();
  }
}

class Screen {
  constructor(file) {
    this.file = file;
    this.image = PNG.sync.read(file);
  }

  countWhere([left, top, right, bottom], test) {
    let count = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const start = 4 * (y * this.image.width + x);
        if (test(...this.image.data.subarray(start, start + 3))) count++;
      }
    }
    return count;
  }

  count(region, color) {
    return this.countWhere(region, (...pixel) => color.every((value, channel) => Math.abs(value - pixel[channel]) < 24));
  }
}
