// A title's files, as the module asks about them.

import type { Contents } from "./contents.js";
import type { Answer, Question } from "./core.js";

interface Item {
  data: Contents;
  fork?: Contents;
}

export class Shelf {
  /** The listings never change, so a title cannot tell what has been fetched. */
  readonly #folders = new Map([["", new Set<string>()]]);
  readonly #files = new Map<string, Item>();

  /** `guess` gives what may be at a path that is not listed, if it is worth asking for. */
  constructor(private readonly guess?: (path: string) => Contents | undefined) {}

  addFile(path: string, data: Contents, fork?: Contents): void {
    this.#files.set(path, { data, fork });
    this.#enter(path);
  }

  addFolder(path: string): Set<string> {
    let names = this.#folders.get(path);
    if (!names) {
      names = new Set();
      this.#folders.set(path, names);
      this.#enter(path);
    }
    return names;
  }

  answer(question: Question): Answer {
    const names = this.#folders.get(question.path);
    if (question.ask === "list") return names ? { found: [...names] } : "notFound";
    if (names && question.ask === "length") return { found: null };
    const item = names ? undefined : this.#item(question.path);
    switch (question.ask) {
      case "length":
        return item?.data.length() ?? "notFound";
      case "read":
        return item?.data.read(question.offset, question.length) ?? "notFound";
      case "fork":
        return item?.fork?.read(0, Number.POSITIVE_INFINITY) ?? "notFound";
      case "hasUnlisted": {
        const length = (this.guess && item?.data.length()) ?? "notFound";
        return length === "notYet" ? length : { found: length !== "notFound" };
      }
    }
  }

  #enter(path: string): void {
    const slash = path.lastIndexOf("/");
    this.addFolder(path.slice(0, Math.max(slash, 0))).add(path.slice(slash + 1));
  }

  #item(path: string): Item | undefined {
    const data = this.#files.has(path) ? undefined : this.guess?.(path);
    if (data) this.#files.set(path, { data });
    return this.#files.get(path);
  }
}
