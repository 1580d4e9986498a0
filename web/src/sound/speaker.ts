// One title's way to the audio device.

import { RATE, SoundQueue } from "./queue.js";

/** A browser that allows sound has started the device within this many milliseconds. */
const STARTING_TIME = 300;

export class Speaker {
  readonly #context = new AudioContext({ sampleRate: RATE, latencyHint: "playback" });
  readonly #volume = new GainNode(this.#context);
  readonly #channel = new MessageChannel();
  /** For the worker to send samples to. */
  readonly port = this.#channel.port1;

  async connect(worklet: URL): Promise<void> {
    const node = await this.#workletNode(worklet).catch(() => this.#olderNode());
    node.connect(this.#volume).connect(this.#context.destination);
  }

  set muted(isMuted: boolean) {
    this.#volume.gain.value = isMuted ? 0 : 1;
  }

  /** Says whether there is sound. Most browsers allow it only once the user has clicked. */
  async resume(): Promise<boolean> {
    const waited = new Promise((resolve) => setTimeout(resolve, STARTING_TIME));
    await Promise.race([this.#context.resume().catch(() => {}), waited]);
    return this.#context.state === "running";
  }

  suspend(): void {
    this.#context.suspend().catch(() => {});
  }

  close(): void {
    this.#context.close().catch(() => {});
  }

  async #workletNode(worklet: URL): Promise<AudioNode> {
    await this.#context.audioWorklet.addModule(worklet);
    const options = { numberOfInputs: 0, outputChannelCount: [2] };
    const node = new AudioWorkletNode(this.#context, "footlight", options);
    node.port.postMessage(this.#channel.port2, [this.#channel.port2]);
    return node;
  }

  /** A page that is served over plain HTTP from another computer has no worklets. */
  #olderNode(): AudioNode {
    const [queue, node] = [new SoundQueue(), this.#context.createScriptProcessor(1024, 0, 2)];
    queue.listen(this.#channel.port2);
    node.onaudioprocess = ({ outputBuffer }) =>
      queue.pull(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
    return node;
  }
}
