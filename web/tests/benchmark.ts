// The player's size, and what Junkbot takes of a core. It fails if a limit is passed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { enterFirstLevel, JUNKBOT } from "./junkbot.js";
import { browser, scene } from "./scene.js";
import { MOST_BYTES, playerSize } from "./size.js";

const SECONDS = 20;
const MOST_SHARE = 0.25;
const LEAST_PACE = 0.98;

test("size", (test) => {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  const packers = {
    plain: (it: Buffer) => it,
    gzip: gzipSync,
    brotli: (it: Buffer) => brotliCompressSync(it, { params }),
  };
  for (const [name, pack] of Object.entries(packers)) {
    test.diagnostic(`${name}: ${(playerSize(pack) / 1e6).toFixed(2)} MB`);
  }
  assert(playerSize(gzipSync) < MOST_BYTES);
});

scene(
  "Junkbot",
  async (scene) => {
    scene.write("junkbot.dcr", scene.read(JUNKBOT));
    const player = await scene.embed('<footlight-player src="junkbot.dcr"></footlight-player>');
    await enterFirstLevel(scene, player);
    const system = await (await browser()).newBrowserCDPSession();
    const measure = async () => {
      const { processInfo } = await system.send("SystemInfo.getProcessInfo");
      const [cpu, moment] = [
        processInfo.reduce((sum, it) => sum + it.cpuTime, 0),
        performance.now(),
      ];
      return { cpu, moment, frames: (await player.use((player) => player.report())).frames };
    };
    const before = await measure();
    await sleep(SECONDS * 1000);
    const after = await measure();
    const seconds = (after.moment - before.moment) / 1000;
    const [share, rate] = [
      (after.cpu - before.cpu) / seconds,
      (after.frames - before.frames) / seconds,
    ];
    const tempo = Number(await player.value("the frameTempo"));
    scene.test.diagnostic(`${rate.toFixed(2)} frames a second, at a tempo of ${tempo}`);
    scene.test.diagnostic(`${(share * 100).toFixed(1)}% of a core, in all of Chromium's processes`);
    assert(rate > tempo * LEAST_PACE && share < MOST_SHARE);
  },
  { corpus: true },
);
