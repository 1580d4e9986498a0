// The WebAssembly module. `crates/web` is the other side of each message here.

import type { Bytes, Conditions, Input } from "../messages.js";

export type Command =
  | { play: number }
  | { send: [number, Input] }
  | { look: boolean }
  | { seek: number }
  | { loadState: Bytes }
  | { execute: string }
  | { evaluate: string }
  | { follow: Bytes }
  | "releaseHands"
  | "saveState"
  | "openSaves"
  | "report";

export type Request =
  | { find: { path: string; start?: string } }
  | { take: object }
  | { start: Conditions }
  | { command: Command };

export type Reply<T> = { Ok: T } | { Err: "notYet" | { several: string[] } | { refused: string } };

export type Question =
  | { ask: "list" | "hasUnlisted" | "length" | "fork"; path: string }
  | { ask: "read"; path: string; offset: number; length: number };

export type Answer<T = unknown> = { found: T } | "notFound" | "notYet" | { unreadable: string };

/** The module has stopped for good. */
export class Crash extends Error {}

const TRAILER = 4;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Core {
  #exports!: { memory: WebAssembly.Memory; serve(length: number): void };
  #ready: Uint8Array[] = [];
  #reply: unknown;
  #crash?: string;

  static async create(module: BufferSource, answer: (question: Question) => Answer): Promise<Core> {
    const core = new Core();
    const host = {
      collect: (at: number, length: number) => core.#handOver(core.#memory(at, length)),
      ask: (at: number, length: number) =>
        core.#seal(answer(unseal(core.#memory(at, length)) as Question)),
      reply: (at: number, length: number) => {
        core.#reply = unseal(core.#memory(at, length));
      },
      crash: (at: number, length: number) => {
        core.#crash = decoder.decode(core.#memory(at, length));
      },
    };
    const { instance } = await WebAssembly.instantiate(module, { host });
    core.#exports = instance.exports as never;
    return core;
  }

  request<T>(request: Request): Reply<T> {
    if (this.#crash === undefined) {
      try {
        this.#exports.serve(this.#seal(request));
        return this.#reply as Reply<T>;
      } catch (error) {
        this.#crash ??= String(error);
      }
    }
    throw new Crash(this.#crash);
  }

  /** Above 2 GiB, addresses arrive as negative numbers. */
  #memory(at: number, length: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, length >>> 0);
  }

  /** Makes a parcel ready, and gives its length. */
  #seal(message: unknown): number {
    const parts: Uint8Array[] = [];
    let length = 0;
    const text = JSON.stringify(message, (_, value) => {
      if (!(value instanceof Uint8Array)) return value;
      parts.push(value);
      length += value.length;
      return { $at: length - value.length, $length: value.length };
    });
    const json = encoder.encode(text);
    this.#ready = [...parts, json, new Uint8Array(Uint32Array.of(json.length).buffer)];
    return length + json.length + TRAILER;
  }

  #handOver(target: Uint8Array): void {
    let at = 0;
    for (const part of this.#ready.splice(0)) {
      target.set(part, at);
      at += part.length;
    }
  }
}

function unseal(parcel: Uint8Array): unknown {
  const end = parcel.length - TRAILER;
  const length = new DataView(parcel.buffer, parcel.byteOffset).getUint32(end, true);
  return JSON.parse(decoder.decode(parcel.subarray(end - length, end)), (_, value) =>
    value?.$at === undefined ? value : parcel.slice(value.$at, value.$at + value.$length),
  );
}
