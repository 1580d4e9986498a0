// Fetching, and how far it has got.

import { type Bytes, causeOf, type Progress } from "../messages.js";

const LARGEST_FILE = 2 ** 30;
/** How long to wait before each further try, in milliseconds. */
const RETRIES = [250, 1000];
const LONGEST_WAIT = 4000;

/** The server says that it has no such file. */
export class Absent extends Error {}

/** Trying again would not help. */
class Refused extends Error {}

export interface Wanted {
  url: string;
  /** What to call it. */
  name: string;
  /** Of a file that is known to exist. It is waited for through any outage. */
  length?: number;
  /** The page itself gave the address, and not a title. Only such a one may lead to another origin. */
  isGiven?: boolean;
}

interface Transfer {
  name: string;
  arrived: number;
  length?: number;
}

export class Downloads {
  readonly #active = new Set<Transfer>();

  constructor(private readonly tell: (progress: Progress) => void) {}

  async get(wanted: Wanted): Promise<Bytes> {
    const transfer = { name: wanted.name, arrived: 0, length: wanted.length };
    this.#active.add(transfer);
    this.#report();
    try {
      for (let attempt = 0; ; attempt++) {
        try {
          return await this.#fetch(wanted, transfer);
        } catch (error) {
          if (error instanceof Absent || error instanceof Refused) throw error;
          const failure = error instanceof TypeError ? unreachable() : error;
          if (attempt >= RETRIES.length && wanted.length === undefined) throw failure;
          transfer.name = `${wanted.name} again: ${causeOf(failure)}`;
          this.#report();
          await new Promise((resolve) => setTimeout(resolve, RETRIES[attempt] ?? LONGEST_WAIT));
        }
      }
    } finally {
      this.#active.delete(transfer);
      this.#report();
    }
  }

  async #fetch(wanted: Wanted, transfer: Transfer): Promise<Bytes> {
    const response = await ask(wanted);
    check(response, new URL(wanted.url));
    transfer.arrived = 0;
    if (!response.headers.has("content-encoding")) {
      transfer.length ??= Number(response.headers.get("content-length")) || undefined;
    }
    const chunks: Bytes[] = [];
    const reader = response.body?.getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      chunks.push(next.value);
      transfer.arrived += next.value.length;
      if (Math.max(transfer.arrived, transfer.length ?? 0) > LARGEST_FILE) {
        await reader?.cancel();
        throw new Refused("it is larger than 1 GiB");
      }
      this.#report();
    }
    if (transfer.arrived !== (wanted.length ?? transfer.arrived)) {
      throw new Refused(`it has ${transfer.arrived} bytes, and should have ${wanted.length}`);
    }
    return joined(chunks, transfer.arrived);
  }

  #report(): void {
    const all = [...this.#active];
    const sum = (of: (transfer: Transfer) => number) => all.reduce((sum, it) => sum + of(it), 0);
    const share = sum((it) => it.arrived) / sum((it) => it.length ?? Number.NaN);
    const name = all.at(-1)?.name;
    this.tell(name === undefined ? null : { name, share: Number.isFinite(share) ? share : null });
  }
}

function ask({ url, length, isGiven }: Wanted): Promise<Response> {
  if (isGiven) return fetch(url);
  if (new URL(url).origin === self.origin) return fetch(url, { mode: "same-origin" });
  return fetch(url, { redirect: "error" }).catch((error) => {
    // Many servers share their files with other origins, but not their "404".
    throw length === undefined ? new Absent() : error;
  });
}

function check(response: Response, url: URL): void {
  const answered = `the server answered ${response.status}`;
  if (response.status === 404) throw new Absent(`it is not there (${answered})`);
  if (response.status >= 500 || response.status === 429) throw new Error(answered);
  if (!response.ok) throw new Absent(answered);
  // Some servers answer every address with their front page, and folders with a list.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (isPage && !/(\/|\.(s?html?|php|aspx?|jsp|cgi))$/i.test(url.pathname)) {
    throw new Absent("it is not there (the server sent a web page in its place)");
  }
}

function unreachable(): Error {
  return new Error("the server cannot be reached, or does not share it with this page");
}

function joined(chunks: Bytes[], length: number): Bytes {
  const whole = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
