// From what `load` is given to what the worker needs.

import type { LoadOptions, Source } from "../api.js";
import type { Conditions, Found, Place } from "../messages.js";

/** What to call it in a message. */
export function nameOf(source: Source): string {
  if (source instanceof File) return source.name;
  return typeof source === "string" || source instanceof URL ? String(source) : "these files";
}

export function placeOf(source: Source, options: LoadOptions): Place {
  if (source instanceof Blob) {
    const path = source instanceof File ? source.name : "title";
    return { files: new Map([[path, source]]), path };
  }
  if (typeof source !== "string" && !(source instanceof URL)) {
    return { files: new Map(source), path: "" };
  }
  const url = new URL(source, document.baseURI);
  if (url.protocol === "file:") throw new Error("a browser reads titles only from a web server");
  if (!/^https?:$/.test(url.protocol)) return { url: url.href, root: url.href };
  const given =
    options.root && new URL(String(options.root).replace(/\/?$/, "/"), document.baseURI);
  const root = (given || new URL(".", url)).href;
  if (!url.href.startsWith(root)) throw new Error(`it is not below its root, ${root}`);
  return { url: url.href, root };
}

export function conditionsOf(place: Place, title: Found, options: LoadOptions) {
  const date = options.date ?? new Date();
  return {
    seed: (options.seed ?? Math.random() * 2 ** 32) >>> 0,
    date: Math.floor(date.getTime() / 1000 - date.getTimezoneOffset() * 60),
    url: options.url ?? ownAddress(place, title),
    runMode: options.runMode,
    parameters: [...(options.parameters ?? [])].map(([name, value]) => [`${name}`, `${value}`]),
  } satisfies Omit<Conditions, "saves">;
}

/** A movie that was fetched as it is knows where from. One out of an archive or a site does not. */
function ownAddress(place: Place, title: Found): string | undefined {
  if (!("url" in place) || title.hasAddress) return undefined;
  const own = new URL(title.path.replace(/[%?#]/g, encodeURIComponent), "http://host/").pathname;
  return new URL(place.url).pathname.endsWith(own) ? place.url : undefined;
}
