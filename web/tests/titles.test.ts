// Whole titles, played with real clicks. Their screenshots are left in `target/tmp/web`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { enterFirstLevel, JUNKBOT, JUNKBOT_SIZE } from "./junkbot.js";
import { eventually } from "./player.js";
import { CORPUS, REPOSITORY, scene } from "./scene.js";

const SAMPLES = { encore: "samples/encore.dir", "late-moon": "samples/late-moon" };

scene("Encore plays from its site", async (scene) => {
  const player = await scene.visitSite(join(REPOSITORY, SAMPLES.encore));
  await player.start();
  await player.click(320, 338, [640, 480]);
  await player.until("gShow.pAct");
  await scene.page.mouse.move(...(await player.place(639, 300, [640, 480])));
  await player.until("sprite(5).locH", "556");
  await scene.page.keyboard.down("ArrowLeft");
  await player.until("sprite(5).locH < 400");
  await scene.screenshot("encore");
});

scene("The Moon Is Late plays from its site", async (scene) => {
  const player = await scene.visitSite(join(REPOSITORY, SAMPLES["late-moon"]));
  await player.start();
  await player.playFor(2);
  await player.click(10, 10, [320, 200]);
  await scene.page.keyboard.press("Escape");
  await player.until("cutscene", "0");
  await player.click(110, 90, [320, 200]);
  await player.until("room", "2");
  await player.playFor(1);
  await player.click(100, 168, [320, 200]);
  await player.playFor(0.5);
  await player.click(180, 70, [320, 200]);
  await player.until("verb 22");
  await scene.screenshot("late-moon");
  const box = await player.element.locator("canvas").boundingBox();
  assert.equal(box && (box.width / box.height).toFixed(2), "1.33");
});

scene(
  "Junkbot's first level is won",
  async (scene) => {
    const player = await scene.visitSite(JUNKBOT);
    await enterFirstLevel(scene, player);
    const { mouse } = scene.page;
    const moveTo = async (x: number, y: number) => {
      await player.playFor(0.15);
      await mouse.move(...(await player.place(x, y, JUNKBOT_SIZE)));
      await player.playFor(0.15);
    };
    await moveTo(412, 358);
    await mouse.down();
    await moveTo(412, 350);
    await moveTo(22, 358);
    await mouse.up();
    await player.until("glob.building[1].levels[1].moves");
    await player.playFor(3);
    await scene.screenshot("junkbot-won");
    assert.deepEqual(await player.heard("error"), []);
  },
  { corpus: true },
);

scene(
  "Neanderthal's own page plays through the polyfill",
  async (scene) => {
    const own = (name: string) => readFileSync(join(CORPUS, "titles/neanderthal", name));
    const tag = '<script src="../dist/player/polyfill.js"></script>';
    const page = own("extrication.htm").toString("latin1").replace("</head>", `${tag}</head>`);
    scene.write("old/extrication.htm", Buffer.from(page, "latin1"));
    scene.write("old/caveman director.dcr", own("caveman director.dcr"));
    const player = await scene.visit("old/extrication.htm");
    await player.start();
    assert.equal(await scene.page.locator("object, embed").count(), 0);
    assert.equal(await player.value('externalParamValue("bgColor")'), '"#000000"');
    await player.playFor(1);
    await scene.screenshot("neanderthal");
    // His head can be dragged off.
    await scene.page.mouse.move(...(await player.place(514, 53)));
    await scene.page.mouse.down();
    await player.playFor(0.2);
    await scene.page.mouse.move(...(await player.place(150, 200)));
    await player.until("sprite(5).loc", "point(150, 200)");
    await scene.page.mouse.up();
    await scene.screenshot("neanderthal-dragged");
    assert.deepEqual(await player.heard("error"), []);
  },
  { corpus: true },
);

for (const [name, path] of Object.entries(SAMPLES)) {
  const title = join(REPOSITORY, path);
  const script = join(REPOSITORY, "tests/cases/walkthroughs", name, "input.txt");

  scene(`the walkthrough of ${name} ends in the native build's state`, async (scene) => {
    scene.footlight("run", title, "--input", script, "--report", "native.json");
    scene.footlight("web", title, "-o", "site", "--player", "dist/player");
    const outfile = join(scene.folder, "follow.js");
    buildSync({ entryPoints: ["tests/follow.ts"], bundle: true, format: "esm", outfile });
    await scene.embed("");
    const report = await scene.page.evaluate(
      async ({ url, script }) => (await import(`${url}follow.js`)).follow(`${url}site/`, script),
      { url: scene.url, script: readFileSync(script, "utf8") },
    );
    assert.deepEqual(report, JSON.parse(scene.read("native.json").toString()));
  });

  scene(`a state of ${name} goes from the native build to the browser and back`, async (scene) => {
    const hashIn = (file: string) => JSON.parse(scene.read(file).toString()).state_hash;
    scene.footlight(
      "run",
      title,
      "--monkey",
      "--seconds",
      "9",
      "--save-state",
      "a.state",
      "--report",
      "a.json",
    );
    const player = await scene.visitSite(title);
    await player.start();
    const loaded = await player.use(async (player) => {
      await player.pause();
      await player.loadState(await (await fetch("../a.state")).blob());
      return player.report();
    });
    assert.equal(loaded.state_hash, hashIn("a.json"));

    await player.press("Play");
    await eventually(async () => (await player.time()) > 9.5, true);
    const [state, hash] = await player.use(async (player) => {
      await player.pause();
      return [[...(await player.saveState())], (await player.report()).state_hash] as const;
    });
    scene.write("b.state", Uint8Array.from(state));
    scene.footlight(
      "run",
      title,
      "--load-state",
      "b.state",
      "--seconds",
      "0",
      "--report",
      "b.json",
    );
    assert.equal(hashIn("b.json"), hash);
  });
}
