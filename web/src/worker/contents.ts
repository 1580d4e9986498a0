// The bytes of one file, wherever they are.

import { type Bytes, causeOf } from "../messages.js";
import type { Answer } from "./core.js";
import { Absent, type Downloads, type Wanted } from "./downloads.js";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

export interface Contents {
  length(): Answer<number>;
  read(offset: number, length: number): Answer<Uint8Array>;
}

/** A file of the user's. It is read in place, since it may be a whole disc. */
export class Local implements Contents {
  /** Archives are read in thousands of small parts, and each read has a high fixed cost. */
  static readonly #BLOCK = 1 << 16;
  static #last?: { of: Local; offset: number; bytes: Bytes };

  constructor(private readonly blob: Blob) {}

  length(): Answer<number> {
    return { found: this.blob.size };
  }

  read(offset: number, length: number): Answer<Uint8Array> {
    const end = Math.min(offset + length, this.blob.size);
    let block = Local.#last;
    if (block?.of !== this || offset < block.offset || end > block.offset + block.bytes.length) {
      if (end - offset > 2 ** 30) return { unreadable: "it is larger than 1 GiB" };
      try {
        const part = this.blob.slice(offset, Math.max(end, offset + Local.#BLOCK));
        const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
        block = { of: this, offset, bytes };
        Local.#last = bytes.length > Local.#BLOCK ? undefined : block;
      } catch (error) {
        return { unreadable: causeOf(error) };
      }
    }
    return { found: block.bytes.subarray(offset - block.offset, Math.max(end - block.offset, 0)) };
  }
}

/** The files that are on their way. */
export class Arrivals {
  readonly #awaited = new Set<Promise<unknown>>();

  constructor(readonly downloads: Downloads) {}

  expect(arrival: Promise<unknown>): void {
    this.#awaited.add(arrival);
    void arrival.finally(() => this.#awaited.delete(arrival));
  }

  async all(): Promise<void> {
    await Promise.all(this.#awaited);
  }
}

/** A file of a server, which is fetched when it is first read. */
export class Remote implements Contents {
  #state?: Answer<Bytes>;

  /**
   * Each of `places` is tried in turn. One with a length is known to exist, so its absence is a
   * fault and not just an answer.
   */
  constructor(
    private readonly arrivals: Arrivals,
    private readonly places: Wanted[],
  ) {}

  static holding(arrivals: Arrivals, bytes: Bytes): Remote {
    const remote = new Remote(arrivals, []);
    remote.#state = { found: bytes };
    return remote;
  }

  length(): Answer<number> {
    const known = this.places[0]?.length;
    return known === undefined ? this.#with((bytes) => bytes.length) : { found: known };
  }

  read(offset: number, length: number): Answer<Uint8Array> {
    return this.#with((bytes) => bytes.subarray(offset, offset + length));
  }

  #with<T>(use: (bytes: Bytes) => T): Answer<T> {
    if (this.#state === undefined) {
      this.#state = "notYet";
      this.arrivals.expect(this.#fetch().then((state) => (this.#state = state)));
    }
    const state = this.#state;
    return typeof state === "object" && "found" in state ? { found: use(state.found) } : state;
  }

  async #fetch(): Promise<Answer<Bytes>> {
    for (const place of this.places) {
      try {
        return { found: await this.arrivals.downloads.get(place) };
      } catch (error) {
        const isAnswer = error instanceof Absent && place.length === undefined;
        if (!isAnswer) return { unreadable: causeOf(error) };
      }
    }
    return "notFound";
  }
}
