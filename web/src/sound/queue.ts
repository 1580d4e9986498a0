// The sound between the title and the device, whose clocks do not quite agree.

export const RATE = 44_100;
/** In frames, as are those below: the feeding period, and time for the title to be late in. */
const DELAY = 0.08 * RATE;
/** Sound that is later than this is skipped. */
const MOST_WAITING = 0.3 * RATE;
/** The most that the speed is changed by to work off an error in the delay. It cannot be heard. */
const MOST_DRIFT = 0.003;
/** What is left, after each frame, of a jump that would have clicked. */
const DECAY = 0.99;
const FULL_SCALE = 0x8000;

export class SoundQueue {
  /** Left and right in turn. */
  #samples = new Int16Array(0);
  /** How far into them the device has read, in frames. */
  #position = 0;
  /** How many frames of silence come before them. There is none while nothing plays. */
  #lead?: number;
  #usualFill = DELAY;
  #isBroken = false;
  readonly #last = new Float32Array(2);
  readonly #jump = new Float32Array(2);

  listen(port: MessagePort): void {
    port.onmessage = ({ data }) => this.push(new Int16Array(data));
  }

  push(samples: Int16Array): void {
    let fresh = samples;
    if (this.#lead === undefined) {
      // A title that has slept sends all the silence since, which is already over.
      const first = samples.findIndex((sample) => sample !== 0);
      if (first < 0) return;
      fresh = samples.subarray(first & ~1);
      [this.#lead, this.#usualFill] = [
        Math.round(Math.max(DELAY - fresh.length / 2, DELAY / 2)),
        DELAY,
      ];
    }
    // The frame before the position is kept for interpolation.
    const spent = Math.max(Math.floor(this.#position) - 1, 0);
    const kept = this.#samples.subarray(spent * 2);
    this.#samples = new Int16Array(kept.length + fresh.length);
    this.#samples.set(kept);
    this.#samples.set(fresh, kept.length);
    this.#position -= spent;
    if (this.#fill() > MOST_WAITING) {
      this.#position += this.#fill() - DELAY;
      this.#isBroken = true;
    }
  }

  pull(left: Float32Array, right: Float32Array): void {
    this.#usualFill += (this.#fill() - this.#usualFill) * (left.length / RATE);
    const error = (this.#usualFill - DELAY) / DELAY;
    const speed = 1 + MOST_DRIFT * Math.max(-1, Math.min(error * 2, 1));
    for (let at = 0; at < left.length; at++) {
      if (this.#lead !== undefined && this.#fill() < 1) this.#stop();
      this.#isBroken ||= this.#lead === 0;
      const isPlaying = this.#lead !== undefined && this.#lead-- <= 0;
      left[at] = this.#smooth(0, isPlaying ? this.#sample(0) : 0);
      right[at] = this.#smooth(1, isPlaying ? this.#sample(1) : 0);
      this.#isBroken = false;
      if (isPlaying) this.#position += speed;
    }
  }

  #fill(): number {
    return this.#samples.length / 2 - this.#position;
  }

  #stop(): void {
    [this.#samples, this.#position, this.#lead] = [new Int16Array(0), 0, undefined];
    this.#isBroken = true;
  }

  /** On a Catmull-Rom curve through the four nearest frames. */
  #sample(side: number): number {
    const [samples, whole] = [this.#samples, Math.floor(this.#position)];
    const at = whole * 2 + side;
    const b = samples[at] ?? 0;
    const a = samples[at - 2] ?? b;
    const c = samples[at + 2] ?? b;
    const d = samples[at + 4] ?? c;
    const t = this.#position - whole;
    const bend = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a);
    return (b + 0.5 * t * (c - a + t * bend)) / FULL_SCALE;
  }

  #smooth(side: number, sample: number): number {
    const jump = this.#isBroken ? (this.#last[side] ?? 0) - sample : (this.#jump[side] ?? 0);
    this.#jump[side] = jump * DECAY;
    this.#last[side] = sample + jump;
    return sample + jump;
  }
}
