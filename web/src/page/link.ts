// The page's end of a worker.

import type { Calls, FromWorker, News } from "../messages.js";

type Result<K extends keyof Calls> = Promise<Awaited<ReturnType<Calls[K]>>>;

export class Link {
  readonly #worker: Worker;
  readonly #pending = new Map<number, { resolve(it: never): void; reject(error: Error): void }>();
  #calls = 0;
  #ending?: Error;

  constructor(script: URL, hear: (news: News) => void) {
    this.#worker = startWorker(script);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      hear({ kind: "crash", cause: event.message ?? `its file ${script} cannot be loaded` });
    };
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind !== "result" && data.kind !== "refusal") return hear(data);
      const call = this.#pending.get(data.id);
      this.#pending.delete(data.id);
      if (data.kind === "result") call?.resolve(data.value as never);
      else call?.reject(new Error(data.cause));
    };
  }

  call<K extends keyof Calls>(method: K, ...values: Parameters<Calls[K]>): Result<K> {
    if (this.#ending) return Promise.reject(this.#ending);
    const id = this.#calls++;
    const ports = (values as unknown[]).filter((value) => value instanceof MessagePort);
    this.#worker.postMessage({ id, method, values }, ports);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** For a call that fails only when the worker has ended, which is known by other means. */
  tell<K extends keyof Calls>(method: K, ...values: Parameters<Calls[K]>): void {
    this.call(method, ...values).catch(() => {});
  }

  end(reason: Error): void {
    this.#ending ??= reason;
    this.#worker.terminate();
    for (const call of this.#pending.values()) call.reject(this.#ending);
    this.#pending.clear();
  }
}

/** A worker's own script must be of the page's origin, but it may import one from a CDN. */
function startWorker(script: URL): Worker {
  if (script.origin === location.origin) return new Worker(script);
  const stub = new Blob([`importScripts(${JSON.stringify(script)})`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(stub));
}
