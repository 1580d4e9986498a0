// A title's own saves, in the browser's storage and as a file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { eventually, type Player } from "./player.js";
import { type Scene, scene } from "./scene.js";

/** The fixture's saves are for this very file. */
function playDesk(scene: Scene): Promise<Player> {
  scene.write("desk.dir", readFileSync("tests/fixtures/desk.dir"));
  return scene.play("desk.dir", "controls");
}

async function importFile(scene: Scene, player: Player, path: string): Promise<void> {
  const chooser = scene.page.waitForEvent("filechooser");
  await player.choose("Import saves…");
  await (await chooser).setFiles(path);
}

function storedNames(scene: Scene): Promise<unknown> {
  return scene.page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("footlight");
        opening.onsuccess = () => {
          const keys = opening.result.transaction("saves").objectStore("saves").getAllKeys();
          keys.onsuccess = () => resolve(keys.result.map((key) => (key as string[])[1]));
        };
      }),
  );
}

scene("a save outlasts the page, and belongs to one title", async (scene) => {
  await (await playDesk(scene)).run('setPref "score", "12"');
  await eventually(() => storedNames(scene), ["Prefs/score.txt"]);
  assert.equal(await (await playDesk(scene)).value('getPref("score")'), '"12"');
  scene.build("tests/cases/input/box", "desk.dir");
  assert.equal(await (await scene.play("desk.dir")).value('voidP(getPref("score"))'), "1");
});

scene("saves of format 1 are imported, and exported as they were", async (scene) => {
  const player = await playDesk(scene);
  await importFile(scene, player, "tests/fixtures/saves-1.json");
  await player.says("The saves are imported.");
  await player.choose("Restart");
  await player.until('getPref("score")', '"12"');
  const download = scene.page.waitForEvent("download");
  await player.choose("Export saves");
  const [exported, fixture] = [await (await download).path(), "tests/fixtures/saves-1.json"].map(
    (path) => JSON.parse(readFileSync(path, "utf8")),
  );
  assert.deepEqual(exported, fixture);
});

scene("a wrong file of saves is refused, and changes nothing", async (scene) => {
  const player = await playDesk(scene);
  const good = readFileSync("tests/fixtures/saves-1.json", "utf8");
  const changed = (change: object) => JSON.stringify({ ...JSON.parse(good), ...change });
  const saves = [...JSON.parse(good).saves, { name: "b", base64: "?" }];
  const attempt = (text: string) =>
    player.use((player, text) => player.importSaves(new Blob([text])), text);
  await assert.rejects(attempt(good.slice(0, 50)), /it is damaged/);
  await assert.rejects(attempt(changed({ saves })), /it is damaged/);
  await assert.rejects(attempt(changed({ version: 2 })), /newer Footlight/);
  await assert.rejects(attempt(changed({ identity: "0" })), /another title/);
  assert.deepEqual(await storedNames(scene), []);
  await attempt(`\uFEFF${good.replaceAll("\n", "\r\n")}`);
  assert.deepEqual(await storedNames(scene), ["Prefs/score.txt"]);
});

scene("full storage is said, and the save can still be exported", async (scene) => {
  const browser = await scene.page.context().newCDPSession(scene.page);
  const { origin } = new URL(scene.url);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 20_000 });
  const player = await playDesk(scene);
  await player.run(`text = ""
    repeat with i = 1 to 10000
      put random(1000000) after text
    end repeat
    setPref "long", text`);
  await player.says("A save could not be kept: the browser's storage is full.");
  await scene.screenshot("storage-full");
  assert.match(
    await player.use(async (player) => (await player.exportSaves()).text()),
    /long\.txt/,
  );
  await player.playFor(0.1);
});

scene("a later Footlight's storage is left alone", async (scene) => {
  await scene.embed("");
  await scene.page.evaluate(
    () => new Promise((done) => indexedDB.open("footlight", 2).addEventListener("success", done)),
  );
  scene.build("desk");
  const player = await scene.embed('<footlight-player src="desk.dir" autoplay></footlight-player>');
  await player.says("Nothing will be saved: the stored saves are from a newer Footlight");
  await player.playFor(0.1);
});
