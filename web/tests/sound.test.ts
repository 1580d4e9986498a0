// Sound in the browser, and the queue that keeps it whole.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RATE, SoundQueue } from "../src/sound/queue.js";
import { eventually } from "./player.js";
import { type Scene, scene } from "./scene.js";

declare global {
  var ear: AnalyserNode;
  var source: string;
}

/** Listens to what reaches the device. */
function eavesdrop(): void {
  const connect = AudioNode.prototype.connect as (this: AudioNode, to: AudioNode) => AudioNode;
  AudioNode.prototype.connect = function (this: AudioNode, to: AudioNode) {
    if (to instanceof GainNode) globalThis.source = this.constructor.name;
    if (to instanceof AudioDestinationNode) {
      globalThis.ear = new AnalyserNode(this.context, { fftSize: 8192, smoothingTimeConstant: 0 });
      connect.call(this, ear);
    }
    return connect.call(this, to);
  } as never;
  document.addEventListener(
    "load",
    ({ target }) => {
      if (target instanceof HTMLElement && "paused" in target) {
        queueMicrotask(() => setTimeout(() => console.log(`paused: ${target.paused}`)));
      }
    },
    true,
  );
}

/** To the nearest 20 Hz, or 0 in silence. */
function pitch(scene: Scene): Promise<number> {
  return scene.page.evaluate(() => {
    const levels = new Float32Array(ear.frequencyBinCount);
    ear.getFloatFrequencyData(levels);
    const loudest = Math.max(...levels);
    const hertz = (levels.indexOf(loudest) * ear.context.sampleRate) / ear.fftSize;
    return loudest > -60 ? Math.round(hertz / 20) * 20 : 0;
  });
}

scene("a title waits for a click, and is then heard through a worklet", async (scene) => {
  scene.build("desk");
  await scene.page.addInitScript(eavesdrop);
  // Looking into the page would count as a click.
  const loaded = scene.page.waitForEvent("console", (it) => it.text().startsWith("paused"));
  const player = await scene.embed('<footlight-player src="desk.dir"></footlight-player>');
  assert.equal((await loaded).text(), "paused: true");
  await scene.screenshot("click-to-start");
  await player.start();
  await player.run('puppetSound 1, "note"');
  await eventually(() => pitch(scene), 440);
  assert.equal(await scene.page.evaluate(() => source), "AudioWorkletNode");
  await player.use((player) => player.toggleAttribute("muted"));
  await eventually(() => pitch(scene), 0);
});

scene("a page without worklets has sound too", async (scene) => {
  scene.build("desk");
  await scene.page.addInitScript(eavesdrop);
  await scene.page.addInitScript("delete BaseAudioContext.prototype.audioWorklet");
  await (await scene.play("desk.dir")).run('puppetSound 1, "note"');
  await eventually(() => pitch(scene), 440);
});

/** Plays a sine for a minute, fed in uneven batches, to a device whose clock is off by `speed`. */
function simulate(speed: number, stall = 0): Float32Array {
  const [queue, heard, QUANTUM] = [new SoundQueue(), new Float32Array(60 * RATE), 128];
  let fed = 0;
  for (let at = 0; at + QUANTUM <= heard.length; at += QUANTUM) {
    const due = Math.floor(at / speed);
    const isStalled = at > RATE && at < RATE * (1 + stall);
    if (due - fed > 600 + (fed % 700) && !isStalled) {
      const sample = (_: unknown, index: number) => 16384 * Math.sin((fed + (index >> 1)) / 16);
      queue.push(Int16Array.from({ length: (due - fed) * 2 }, sample));
      fed = due;
    }
    queue.pull(heard.subarray(at, at + QUANTUM), new Float32Array(QUANTUM));
  }
  return heard.subarray(RATE / 2, -QUANTUM);
}

/** The most that any sample strays from the sine through the two before it. */
function roughness(heard: Float32Array): number {
  const stray = (sample: number, at: number) =>
    Math.abs(sample - 2 * Math.cos(1 / 16) * (heard[at + 1] ?? 0) + (heard[at] ?? 0));
  return heard.subarray(2).reduce((most, sample, at) => Math.max(most, stray(sample, at)), 0);
}

test("a device that is a little fast or slow hears no break", () => {
  for (const speed of [0.999, 1, 1.001]) {
    const heard = simulate(speed);
    assert(roughness(heard) < 0.001, `at ${speed}`);
    assert(Math.max(...heard.subarray(-200)) > 0.49);
  }
});

test("a stall fades out and comes back without a click", () => {
  const heard = simulate(1, 0.5);
  assert(Math.abs(heard[Math.floor(RATE * 0.9)] ?? 1) < 1e-6);
  assert(roughness(heard) < 0.05);
  assert(Math.max(...heard.subarray(-200)) > 0.49);
});
