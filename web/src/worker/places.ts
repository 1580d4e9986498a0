// From where a title is to its shelf: the user's own files, a site's, or any server's.

import type { Bytes, Place } from "../messages.js";
import { type Arrivals, Local, Remote } from "./contents.js";
import type { Request } from "./core.js";
import { readManifest, type Stored } from "./manifest.js";
import { Shelf } from "./shelf.js";

/** A title that keeps asking for what is not there must not flood the server. */
const MOST_GUESSES = 5000;

export interface Stocked {
  shelf: Shelf;
  /** It opens the title. */
  request: Request;
}

export async function stock(place: Place, arrivals: Arrivals, start?: string): Promise<Stocked> {
  if ("files" in place) {
    const shelf = new Shelf();
    for (const [path, blob] of place.files) shelf.addFile(path.normalize(), new Local(blob));
    return { shelf, request: { find: { path: place.path.normalize(), start } } };
  }
  const { url, root } = place;
  const path = pathOf(url, root);
  const first = await arrivals.downloads.get({ url, name: path, isGiven: true });
  if (path.endsWith(".json")) return stockSite(first, url, arrivals);

  let guesses = 0;
  const guess = (other: string) =>
    mayAskFor(other) && guesses++ < MOST_GUESSES ? remote(other, root, arrivals) : undefined;
  const shelf = new Shelf(/^https?:/.test(root) ? guess : undefined);
  shelf.addFile(path, Remote.holding(arrivals, first));
  await listSpeech(shelf, path, guess, arrivals);
  return { shelf, request: { find: { path, start } } };
}

function stockSite(text: Bytes, url: string, arrivals: Arrivals): Stocked {
  const { files, folders, volumes, launcher, path, engine, settings } = readManifest(text);
  const stored = (name: string, file: Stored) =>
    new Remote(arrivals, [{ url: new URL(file.url, url).href, name, length: file.length }]);
  const shelf = new Shelf();
  for (const folder of folders) shelf.addFolder(folder);
  for (const file of files) {
    shelf.addFile(file.path, stored(file.path, file), file.fork && stored(file.path, file.fork));
  }
  return { shelf, request: { take: { path, engine, settings, origins: { volumes, launcher } } } };
}

/** A SCUMM game looks for its speech in the listing, which a server does not give. */
async function listSpeech(
  shelf: Shelf,
  index: string,
  guess: (path: string) => Remote | undefined,
  arrivals: Arrivals,
): Promise<void> {
  if (!/\.00[01]$/.test(index)) return;
  const path = index.replace(/[^/]*$/, "MONSTER.SOU");
  const speech = guess(path);
  speech?.length();
  await arrivals.all();
  if (speech && speech.length() !== "notFound") shelf.addFile(path, speech);
}

function pathOf(url: string, root: string): string {
  const address = new URL(url);
  if (!/^https?:$/.test(address.protocol)) return "title";
  const path = address.pathname.slice(new URL(root).pathname.length) || "index.html";
  try {
    return decodeURIComponent(path).normalize();
  } catch {
    return path;
  }
}

/** Nothing above the root or hidden, and none of the places where a Macintosh fork may be kept. */
function mayAskFor(path: string): boolean {
  const isPlain = (part: string) => /^[^.?]/.test(part) && !/\\|^__MACOSX$|\.rsrc$/.test(part);
  return path.split("/").every(isPlain);
}

/** Many titles come from servers that ignored letter case, and kept their names in lower case. */
function remote(path: string, root: string, arrivals: Arrivals): Remote {
  const urlOf = (spelling: string) => root + spelling.split("/").map(encodeURIComponent).join("/");
  const spellings = [...new Set([path, path.toLowerCase()])];
  return new Remote(
    arrivals,
    spellings.map((spelling) => ({ url: urlOf(spelling), name: path })),
  );
}
