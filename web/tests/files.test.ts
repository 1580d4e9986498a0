// Where titles and their linked files come from, and what happens when they do not.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "./player.js";
import { REPOSITORY, type Scene, scene } from "./scene.js";
import { Server } from "./server.js";

function storedAs(scene: Scene, path: string): string {
  const { files } = JSON.parse(scene.read("site/title.json").toString());
  return `site/${files.find((file: { path: string }) => file.path === path).url}`;
}

scene(
  "a site's linked movie is fetched when it is wanted, with the clock stopped",
  async (scene) => {
    scene.build("desk", "title/first.dir");
    scene.build("tests/cases/input/box", "title/Later On/Nëxt #1.DIR");
    const player = await scene.visitSite("title");
    await player.start();
    const next = storedAs(scene, "Later On/Nëxt #1.DIR");
    assert(!scene.server.requests.includes(next));

    const asked = new Promise<() => void>((resolve) =>
      scene.server.special.set(next, (response) => resolve(() => response.destroy())),
    );
    await player.use((player) => void player.run('go movie "later on:nëxt #1"').catch(() => {}));
    const fail = await asked;
    const time = await player.time();
    await player.says("Loading Later On/Nëxt #1.DIR");
    await scene.page.waitForTimeout(400);
    await scene.screenshot("progress");
    assert.equal(await player.time(), time);
    scene.server.special.set(next, (response) => response.destroy());
    fail();
    await player.says("again: the server cannot be reached");
    assert.equal(await player.time(), time);
    scene.server.special.delete(next);
    await eventually(() => player.heard("print"), ['-- "ready"']);
    await player.element.getByRole("progressbar").waitFor({ state: "hidden" });
  },
);

scene("a movie on any server finds its links there, and nowhere else", async (scene) => {
  scene.build("desk", "games/first.dir");
  scene.build("tests/cases/input/box", "games/parts/next.dcr");
  scene.write("games/footlight.toml", 'parameters = { sw1 = "set" }');
  scene.write("games/scores.txt", "12");
  scene.write("above.txt", "private");
  const elsewhere = new Server(scene.folder);
  const foreign = `${await elsewhere.start()}above.txt`;
  scene.test.after(() => elsewhere.stop());
  scene.server.special.set("games/moved.txt", (it) =>
    it.writeHead(302, { location: foreign }).end(),
  );

  const player = await scene.play("games/first.dir");
  assert.equal(await player.value('externalParamValue("sw1")'), '"set"');
  const texts = { "Scores.txt": "12", "../above.txt": "", [foreign]: "", "moved.txt": "" };
  for (const [address, text] of Object.entries(texts)) {
    await player.run(`gNet = getNetText("${address}")`);
    await player.until("netDone(gNet)");
    assert.equal(await player.value("netTextResult(gNet)"), `"${text}"`, address);
  }
  await player.use((player) => void player.run('go movie "Parts\\Next"').catch(() => {}));
  await eventually(() => player.heard("print"), ['-- "ready"']);
  assert.deepEqual(elsewhere.requests, []);
  assert.deepEqual(
    scene.server.requests.filter((path) => !/^(games\/|dist\/|page\.html)/.test(path)),
    [],
  );
});

scene("a SCUMM game on any server has its speech", async (scene) => {
  cpSync(join(REPOSITORY, "samples/late-moon"), join(scene.folder, "moon"), { recursive: true });
  const player = await scene.play("moon/MONKEY2.000");
  await player.until("cutscene");
  assert(scene.server.requests.includes("moon/MONSTER.SOU"));
  assert.deepEqual((await player.use((player) => player.report())).warnings, []);
});

scene("the player's own files may be on another origin", async (scene) => {
  const cdn = new Server(scene.folder);
  const url = await cdn.start();
  scene.test.after(() => cdn.stop());
  for (const name of ["footlight.wasm", "worklet.js"]) {
    cdn.special.set(`dist/player/${name}`, (response, serve) => {
      response.setHeader("access-control-allow-origin", "*");
      serve();
    });
  }
  scene.build("desk");
  scene.write(
    "old.html",
    `<script src="${url}dist/player/polyfill.js"></script><embed src="desk.dir">`,
  );
  await (await scene.visit("old.html")).start();
});

scene("what cannot be played gets a plain message", async (scene) => {
  scene.build("desk");
  scene.write("cut.dir", scene.read("desk.dir").subarray(0, 300));
  scene.write("later.json", '{ "format": "Footlight site", "version": 2 }');
  scene.write("wrong.json", '{ "format": "Footlight site", "version": 1, "files": [null] }');
  scene.server.special.set("front.dcr", (it) =>
    it.setHeader("content-type", "text/html").end("<p>"),
  );
  scene.server.special.set("dropped.dcr", (response) => response.destroy());
  const player = await scene.embed("<footlight-player></footlight-player>");
  const causes = {
    "cut.dir": "",
    "later.json": "it is from a newer Footlight",
    "wrong.json": "it is damaged",
    "front.dcr": "it is not there (the server sent a web page in its place)",
    "dropped.dcr": "the server cannot be reached",
    "gone.dcr": "it is not there (the server answered 404)",
  };
  for (const [src, cause] of Object.entries(causes)) {
    await player.use((player, src) => player.setAttribute("src", src), src);
    await player.says(`Cannot play ${src}: ${cause}`);
  }
  await scene.screenshot("failure");
  scene.write("gone.dcr", scene.read("desk.dir"));
  await player.press("Try again");
  await eventually(() => player.heard("load"), [null]);

  const damaged = player.use((player) => player.loadState(new Uint8Array(99)));
  await assert.rejects(damaged, /it is not a Footlight save state/);
});

scene("a site that has lost a file says so", async (scene) => {
  scene.build("desk", "title/desk.dir");
  scene.footlight("web", "title", "-o", "site", "--player", "dist/player");
  scene.write(storedAs(scene, "desk.dir"), "cut");
  await (await scene.visit("site/")).says("it has 3 bytes, and should have");
  scene.server.special.set("site/player/footlight.wasm", (it) => it.writeHead(404).end());
  await (await scene.visit("site/")).says(/footlight\.wasm is needed, and it is not there/);
});

scene("a site of format 1 plays", async (scene) => {
  const manifest = readFileSync("tests/fixtures/site-1.json", "utf8");
  const movie = readFileSync("tests/fixtures/desk.dir");
  scene.write("title.json", manifest);
  scene.write(JSON.parse(manifest).files[0].url, movie);
  await (await scene.play("title.json")).until('externalParamValue("sw1")', '"5"');
});

scene("the drop page plays a file, a folder and a zip, and uploads nothing", async (scene) => {
  const moon = join(REPOSITORY, "samples/late-moon");
  scene.build("desk", "two/a.dir");
  scene.build("tests/cases/input/box", "two/b.dir");
  execFileSync("zip", ["-r", "two.zip", "two"], { cwd: scene.folder });
  const player = await scene.visit("dist/");
  await scene.screenshot("drop-page");
  const browser = await scene.page.context().newCDPSession(scene.page);
  const drop = async (path: string) => {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  };
  const engine = () => player.use(async (player) => (await player.report()).engine);

  await drop(moon);
  await eventually(engine, "scumm");
  await drop(join(scene.folder, "two.zip"));
  await player.press("two/b.dir");
  await eventually(() => player.heard("print"), ['-- "ready"']);
  await scene.page.getByLabel("Open a folder").setInputFiles(moon);
  await eventually(engine, "scumm");
  await scene.page.getByLabel("Open files").setInputFiles(join(REPOSITORY, "samples/encore.dir"));
  await player.until("the movieName", '"encore.dir"');
  await player.playFor(0.3);
  await scene.screenshot("dropped");
  assert.deepEqual(
    scene.server.requests.filter((path) => !path.startsWith("dist/")),
    [],
  );
});
