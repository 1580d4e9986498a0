// Each loaded title has a worker of its own, so nothing that it does can hold up the page.

import { causeOf, type FromWorker, type ToWorker } from "../messages.js";
import { Crash } from "./core.js";
import { Runner } from "./runner.js";

function tell(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

const runner = new Runner(tell);

addEventListener("message", async ({ data: { id, method, values } }: MessageEvent<ToWorker>) => {
  try {
    tell({ kind: "result", id, value: await Reflect.apply(runner[method], runner, values) });
  } catch (error) {
    const cause = causeOf(error);
    tell(error instanceof Crash ? { kind: "crash", cause } : { kind: "refusal", id, cause });
  }
});

addEventListener("error", (event) => tell({ kind: "crash", cause: causeOf(event.error) }));
