// Runs in the browser: plays a site's title by an input script, as `footlight run --input` does.

import { Arrivals } from "../src/worker/contents.js";
import { Core, type Request } from "../src/worker/core.js";
import { Downloads } from "../src/worker/downloads.js";
import { readManifest } from "../src/worker/manifest.js";
import { stock } from "../src/worker/places.js";

const DATE_OF_A_RUN = Date.UTC(2001, 0, 1, 12) / 1000;

export async function follow(root: string, script: string): Promise<unknown> {
  const arrivals = new Arrivals(new Downloads(() => {}));
  const get = (name: string) => arrivals.downloads.get({ url: root + name, name });
  const { shelf, request } = await stock({ url: `${root}title.json`, root }, arrivals);
  // A run at full speed cannot wait for a file.
  for (const { path } of readManifest(await get("title.json")).files) {
    shelf.answer({ ask: "read", path, offset: 0, length: 0 });
  }
  await arrivals.all();
  const core = await Core.create(await get("player/footlight.wasm"), (it) => shelf.answer(it));
  const ask = (request: Request) => {
    const reply = core.request(request);
    if ("Err" in reply) throw new Error(JSON.stringify(reply.Err));
    return reply.Ok;
  };
  ask(request);
  ask({ start: { seed: 1, date: DATE_OF_A_RUN, parameters: [], saves: [] } });
  ask({ command: { follow: new TextEncoder().encode(script) } });
  return ask({ command: "report" });
}
