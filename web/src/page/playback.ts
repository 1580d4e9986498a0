// One title in the player, from loading it to letting it go: its worker, its sound and its saves.

import type { LoadOptions, PlayerEvents, Source } from "../api.js";
import { causeOf, type Found, type Message, type News, type Saved } from "../messages.js";
import { Speaker } from "../sound/speaker.js";
import { Link } from "./link.js";
import type { Shell } from "./shell.js";
import { conditionsOf, placeOf } from "./sources.js";
import { Storage } from "./storage.js";

/** How long a worker has to hand over its open files, in milliseconds. */
const CLOSING_TIME = 2000;

export interface Audience {
  emit<K extends keyof PlayerEvents>(type: K, detail: PlayerEvents[K]): void;
  /** The title has ended itself, or with a cause the player has failed. */
  ended(cause?: string): void;
}

export class Playback {
  readonly link: Link;
  readonly speaker = new Speaker();
  /** There is none until the title has started. */
  title?: Found & { storage: Storage };
  time = 0;
  #isClosed = false;

  /** `assets` is the folder of the player's own files. */
  constructor(
    private readonly assets: URL,
    private readonly shell: Shell,
    private readonly audience: Audience,
  ) {
    this.link = new Link(new URL("worker.js", assets), (news) => this.#hear(news));
  }

  /** Gives a list if any of several files could be the start. */
  async open(source: Source, options: LoadOptions): Promise<string[] | undefined> {
    const place = placeOf(source, options);
    const module = new URL("footlight.wasm", this.assets).href;
    const [found] = await Promise.all([
      this.link.call("open", module, place, options.start),
      this.speaker.connect(new URL("worklet.js", this.assets)),
    ]);
    if (Array.isArray(found)) return found;
    const storage = new Storage(found);
    await storage.read().catch((error) => this.#warn(`Nothing will be saved: ${causeOf(error)}`));
    const conditions = { ...conditionsOf(place, found, options), saves: [...storage.saves] };
    await this.link.call("start", conditions, this.speaker.port);
    this.title = { ...found, storage };
    return undefined;
  }

  /** Also the files that the title has yet to close, for a page may end without notice. */
  async keepOpenSaves(): Promise<void> {
    if (this.title) await this.#keep(await this.link.call("openSaves").catch(() => []));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.speaker.close();
    if (this.title) this.link.tell("setPlaying", false);
    const waited = new Promise((resolve) => setTimeout(resolve, CLOSING_TIME));
    await Promise.race([this.keepOpenSaves(), waited]);
    this.link.end(new DOMException("the title has been unloaded", "AbortError"));
  }

  #hear(news: News): void {
    if (news.kind === "view") {
      void this.#keep(news.view.messages.filter((message) => message.kind === "saved"));
    }
    if (this.#isClosed) return;
    switch (news.kind) {
      case "view":
        this.time = news.view.time;
        this.shell.show(news.view);
        if (news.view.screen) requestAnimationFrame(() => this.link.tell("drawn"));
        for (const message of news.view.messages) this.#pass(message);
        break;
      case "progress":
        this.shell.overlay.showProgress(news.progress);
        break;
      case "quit":
        void this.keepOpenSaves();
        this.audience.ended();
        break;
      case "crash":
        this.link.end(new Error(`the player has failed: ${news.cause}`));
        if (this.title) this.audience.ended(`The player has failed: ${news.cause}`);
    }
  }

  #pass(message: Message): void {
    if (message.kind === "saved") return;
    const { kind, text } = message;
    if (kind === "scriptError") this.#warn(`Script error: ${text}`);
    if (kind === "link") this.shell.overlay.notify(`The title links to ${text}`);
    if (kind === "alert" || kind === "warning") this.shell.overlay.notify(text);
    if (kind === "pageEvent") this.audience.emit("externalevent", text);
    if (kind === "print" || kind === "alert" || kind === "link") this.audience.emit(kind, text);
  }

  async #keep(saves: Saved[]): Promise<void> {
    if (saves.length === 0) return;
    await this.title?.storage
      .write(saves.map((save) => [save.name, save.contents]))
      .catch((error) => {
        this.#warn(`A save could not be kept: ${causeOf(error)}. "Export saves" still has it.`);
      });
  }

  #warn(text: string): void {
    this.shell.overlay.notify(text);
    this.audience.emit("error", text);
  }
}
