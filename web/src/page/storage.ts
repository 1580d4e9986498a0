// What is kept in the browser for one title: its own saves, and a save state.

import type { Bytes, Found } from "../messages.js";
import { readStored } from "../stored.js";

const DATABASE = "footlight";
const DATABASE_VERSION = 1;
/** Each is keyed by the title's identity and a name. */
const STORES = ["saves", "states"] as const;
const STATE_NAME = "quick";
const FILE_FORMAT = "Footlight saves";
const FILE_VERSION = 1;

interface SavesFile {
  identity: string;
  title: string;
  saves: { name: string; base64: string }[];
}

export class Storage {
  /** Also those that could not be written, so that they can still be exported. */
  readonly saves = new Map<string, Bytes>();
  #isReadable = false;

  constructor(private readonly title: Found) {}

  /** If it fails nothing is ever written, for the title would replace saves that it has not seen. */
  async read(): Promise<void> {
    const { identity } = this.title;
    const own = IDBKeyRange.bound([identity], [identity, []]);
    const [keys, contents] = await transact("saves", "readonly", (store) => {
      return [store.getAllKeys(own), store.getAll(own)] as const;
    });
    for (const [at, [, name]] of (keys.result as [string, string][]).entries()) {
      this.saves.set(name, contents.result[at]);
    }
    this.#isReadable = true;
  }

  /** All of them are written, or none. `null` removes a save. */
  async write(changes: [name: string, contents: Bytes | null][]): Promise<void> {
    for (const [name, contents] of changes) {
      if (contents) this.saves.set(name, contents);
      else this.saves.delete(name);
    }
    if (!this.#isReadable) throw new Error("the browser's storage cannot be used");
    await transact("saves", "readwrite", (store) => {
      for (const [name, contents] of changes) {
        if (contents) store.put(contents, [this.title.identity, name]);
        else store.delete([this.title.identity, name]);
      }
    });
  }

  async keepState(state: Uint8Array): Promise<void> {
    const key = [this.title.identity, STATE_NAME];
    await transact("states", "readwrite", (store) => store.put(state, key));
  }

  async keptState(): Promise<Bytes | undefined> {
    const key = [this.title.identity, STATE_NAME];
    return (await transact("states", "readonly", (store) => store.get(key))).result;
  }

  export(): Blob {
    const saves = [...this.saves].map(([name, bytes]) => ({ name, base64: toBase64(bytes) }));
    const file: SavesFile = { identity: this.title.identity, title: this.title.name, saves };
    const text = JSON.stringify({ format: FILE_FORMAT, version: FILE_VERSION, ...file }, null, 2);
    return new Blob([text], { type: "application/json" });
  }

  async import(bytes: Uint8Array): Promise<void> {
    const { identity, title, saves } = readStored<SavesFile>(bytes, FILE_FORMAT, FILE_VERSION);
    if (identity !== this.title.identity) throw new Error(`it is from another title, "${title}"`);
    await this.write(decoded(saves));
  }
}

function decoded(saves: SavesFile["saves"] | undefined): [string, Bytes][] {
  const isSave = (save: SavesFile["saves"][number]) =>
    typeof save?.name === "string" && typeof save.base64 === "string";
  try {
    if (saves?.every(isSave)) return saves.map((save) => [save.name, fromBase64(save.base64)]);
  } catch {
    // It is not a list, or not Base64.
  }
  throw new Error("it is damaged");
}

function toBase64(bytes: Uint8Array): string {
  const PART = 0x3000;
  let text = "";
  for (let at = 0; at < bytes.length; at += PART) {
    text += btoa(String.fromCharCode(...bytes.subarray(at, at + PART)));
  }
  return text;
}

function fromBase64(text: string): Bytes {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** Shared by the page's players, so that what one wrote is read by the next. */
let connection: Promise<IDBDatabase> | undefined;

function connect(): Promise<IDBDatabase> {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, DATABASE_VERSION);
    request.onupgradeneeded = () => STORES.map((name) => request.result.createObjectStore(name));
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = request.result.onclose = () => {
        request.result.close();
        connection = undefined;
      };
      resolve(request.result);
    };
  });
  return connection;
}

/** Gives what `use` returned, once the transaction is complete. */
async function transact<T>(
  name: (typeof STORES)[number],
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => T,
): Promise<T> {
  try {
    const transaction = (await connect()).transaction(name, mode);
    const requests = use(transaction.objectStore(name));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return requests;
  } catch (error) {
    const kind = (error as Error | null)?.name;
    if (kind === "QuotaExceededError") throw new Error("the browser's storage is full");
    if (kind === "VersionError") throw new Error("the stored saves are from a newer Footlight");
    throw new Error("the browser's storage cannot be used", { cause: error });
  }
}
