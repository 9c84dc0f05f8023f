// The game in its page, judged on the screen's pixels. Each look at the screen also checks that the console has no errors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";

import { Site, runNatively } from "./browser.js";

const CANVAS = [272, 84, 1280, 690];
const isMagenta = (red, green, blue) => red > 150 && blue > 150 && green < 70;
const isGreen = (red, green, blue) => green > 150 && red < 70 && blue < 70;
const magentaIn = (screen, region = CANVAS) => screen.countWhere(region, isMagenta);

const site = await Site.start();
after(() => site.stop());
afterEach(() => Promise.all(site.browser.contexts().map((visitor) => visitor.close())));

// This world is shared from the desktop, with a mod that makes the brush paint magenta blocks.
const { folder } = runNatively(["run", "easel.lua", "--save", "easel.png"], {
  "easel.lua": "world.new { width = 160, height = 90, sky = 'blueprint' } world.fill(140, 70, 10, 10, 'sand')",
  "mods/easel.ron": '(patch: {"base:sand": (kind: Solid, color: "#f0f")})',
});
site.extras.set("worlds/easel.png", readFileSync(join(folder, "easel.png")));
const EASEL = "?world=worlds/easel.png";
const BLOCK = [1140, 530, 1220, 620];

async function openEasel(visitor) {
  const tab = await site.open(visitor, EASEL);
  await tab.waitFor("the shared world, with its mod", (screen) => magentaIn(screen, BLOCK) > 3_000);
  await tab.press("Escape");
  return tab;
}

test("a shared world opens from a link, and what is painted outlasts a reload and a closed tab", async () => {
  const visitor = await site.visitor();
  const tab = await openEasel(visitor);
  const hasStroke = (screen) => magentaIn(screen, [400, 500, 850, 501]) === 450;
  await tab.drag([400, 500], [900, 500]);
  await tab.waitFor("a stroke", hasStroke);
  await tab.page.reload();
  await tab.waitFor("the stroke after a reload", hasStroke);

  await tab.press("Escape");
  await tab.drag([400, 600], [900, 600]);
  await Promise.all([tab.page.waitForEvent("close"), tab.page.close({ runBeforeUnload: true })]);
  const next = await site.open(visitor);
  await next.waitFor("both strokes", (screen) => hasStroke(screen) && magentaIn(screen, [400, 600, 850, 601]) === 450);
});

test("a mod is made, broken, mended and tested in the workbench, and is there after a reload", async () => {
  const tab = await openEasel(await site.visitor());
  const [stage, sheet] = [[272, 84, 700, 690], [760, 164, 1270, 184]];
  const write = async (text) => {
    await tab.click(1200, 500);
    await tab.press("Control+a");
    await tab.page.keyboard.type(text);
    await tab.press("Control+s");
  };
  await tab.press("F3");
  await tab.page.waitForTimeout(500);
  await tab.click(1238, 95);
  await tab.click(925, 207);
  await tab.waitFor("its file, in colour", (screen) => screen.count([760, 190, 1270, 400], [134, 206, 140]) > 100);
  await tab.drag([350, 400], [600, 400]);

  await write('(materials: {"slime": (kind: Liquid, colr: "#0f0")})');
  await tab.waitFor("an error at its line", (screen) => screen.count(sheet, [56, 28, 30]) > 2_000);
  await write('(materials: {"slime": (kind: Liquid, color: "#0f0")})');
  await tab.waitFor("green slime", (screen) => screen.countWhere(stage, isGreen) > 2_000);

  await tab.click(888, 151);
  await tab.waitFor("a test that now fails", (screen) => screen.count([935, 140, 1270, 162], [244, 104, 96]) > 20);
  await tab.page.reload();
  await tab.waitFor("green slime again", (screen) => screen.countWhere(CANVAS, isGreen) > 2_000);
});

test("a finger paints, and two pinch and pan without painting", async () => {
  const tab = await openEasel(await site.visitor({ hasTouch: true }));
  const device = await tab.page.context().newCDPSession(tab.page);
  async function touch(...moments) {
    for (const [index, pixels] of [...moments, []].entries()) {
      const type = index === 0 ? "touchStart" : pixels.length > 0 ? "touchMove" : "touchEnd";
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: pixels.map(([x, y], id) => ({ x, y, id })) });
      await tab.settle();
    }
  }
  const middle = [300, 130, 1100, 660];
  await touch([[750, 380]], [[800, 380]]);
  const painted = magentaIn(await tab.waitFor("a dab", (screen) => magentaIn(screen, middle) > 3_000), middle);
  await touch([[675, 380], [875, 380]], [[575, 380], [975, 380]]);
  await tab.waitFor("it twice as wide", (screen) => Math.abs(magentaIn(screen, middle) / painted - 4) < 0.5);
  await touch([[700, 500], [900, 500]], [[450, 500], [650, 500]]);
  await tab.waitFor("it moved", (screen) => Math.abs(magentaIn(screen, [300, 130, 700, 660]) / painted - 4) < 0.5);
});

test("a full store says so, and what it refused can be downloaded, and opened on the desktop and in the page", async () => {
  const tab = await openEasel(await site.visitor());
  const device = await tab.page.context().newCDPSession(tab.page);
  await device.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.address).origin, quotaSize: 1 });
  await tab.drag([400, 500], [900, 500]);
  await tab.press("Control+s", "m", "e", "Enter");
  await tab.page.getByText("storage is full").waitFor();
  await tab.page.getByText("Files…").click();
  const row = tab.page.getByRole("row").filter({ hasText: "saves/me.silt (not stored)" });
  const [download] = await Promise.all([tab.page.waitForEvent("download"), row.getByText("Download").click()]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  assert.ok(JSON.parse(runNatively(["run", path, "--json"]).output).counts["base:sand"] > 700);

  const other = await site.open(await site.visitor(), "?scene=challenge_5");
  await other.page.setInputFiles("#chooser", path);
  await other.waitFor("the stroke", (screen) => magentaIn(screen, [400, 500, 850, 501]) === 450);
});

test("a link names a scene, which has sound, a 3D view and a library with pictures", async () => {
  const visitor = await site.visitor();
  await visitor.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.loudest = 0;
    AudioBufferSourceNode.prototype.start = function (time) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, time);
    };
  });
  const tab = await site.open(visitor, "?scene=tank");
  const isWatery = (red, green, blue) => blue > 140 && blue > red + 70 && green > red;
  await tab.press("x");
  await tab.click(700, 600);
  await tab.click(700, 600);
  await tab.page.waitForFunction(() => window.loudest > 0.02);
  await tab.press("Tab", "Space");
  await tab.waitFor("water in a wireframe", (screen) => {
    return screen.countWhere(CANVAS, isWatery) > 5_000 && screen.count([272, 84, 990, 640], [150, 170, 205]) > 500;
  });
  await tab.press("Tab", "F4");
  await tab.waitFor("a thumbnail", (screen) => screen.countWhere([440, 250, 580, 310], (...rgb) => Math.max(...rgb) > 60) > 2_000);
});

test("a bad link, and a browser with no WebGL 2, get a plain message", async () => {
  const links = [["?scene=tnk", "tank"], ["?world=gone.png", "answered 404"], ["?world=http://127.0.0.2/a.png", "same site"]];
  for (const [query, message] of links) {
    const tab = await site.open(await site.visitor(), query, false);
    await tab.page.getByText(message).waitFor();
  }
  const old = await Site.start(["--disable-webgl2"]);
  try {
    await (await old.open(await old.visitor(), "", false)).page.getByText("needs WebGL 2").waitFor();
  } finally {
    await old.stop();
  }
});
