// Runs on the audio thread. The worker's sound comes straight here, and not through the page.

import { SoundQueue } from "./queue.js";

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

class Processor extends AudioWorkletProcessor {
  readonly #queue = new SoundQueue();

  constructor() {
    super();
    this.port.onmessage = ({ data }) => this.#queue.listen(data);
  }

  process(_: Float32Array[][], outputs: Float32Array[][]): boolean {
    const [left, right] = outputs[0] ?? [];
    if (left && right) this.#queue.pull(left, right);
    return true;
  }
}

registerProcessor("footlight", Processor);
