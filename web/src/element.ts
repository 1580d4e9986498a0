// The `<footlight-player>` element. What is public here is promised to users.

import type { LoadOptions, PlayerEvents, Report, Source } from "./api.js";
import { causeOf } from "./messages.js";
import type { Actions } from "./page/controls.js";
import { menuOf } from "./page/menu.js";
import { Playback } from "./page/playback.js";
import { Shell } from "./page/shell.js";
import { nameOf } from "./page/sources.js";

const TAG = "footlight-player";

type Listener<K extends keyof PlayerEvents> = (event: CustomEvent<PlayerEvents[K]>) => unknown;
type Options = boolean | AddEventListenerOptions;

/** The folder of the player's own files. */
let assets: URL;

/** `script` is the address of any of the player's files. The first to call this wins. */
export function define(script: string): void {
  assets ??= new URL(".", script);
  if (!customElements.get(TAG)) customElements.define(TAG, FootlightPlayer);
}

export class FootlightPlayer extends HTMLElement {
  static readonly observedAttributes = ["src", "width", "height", "scale", "muted"];

  declare addEventListener: (<K extends keyof PlayerEvents>(
    type: K,
    listener: Listener<K>,
    options?: Options,
  ) => void) &
    HTMLElement["addEventListener"];
  declare removeEventListener: (<K extends keyof PlayerEvents>(
    type: K,
    listener: Listener<K>,
    options?: Options,
  ) => void) &
    HTMLElement["removeEventListener"];

  readonly #shell = new Shell(this, this.#actions(), (input) => {
    if (!this.#isPaused) this.#playback?.link.tell("send", input);
  });
  #playback?: Playback;
  #loaded?: { source: Source; options: LoadOptions };
  #loading?: Promise<void>;
  #closing?: Promise<unknown>;
  #loads = 0;
  #isSourceDue = false;
  #isPaused = true;
  #hasEnded = false;
  #listening?: AbortController;

  /** The address of the title. Setting it loads that, with the options that attributes give. */
  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    this.setAttribute("src", src);
  }

  get muted(): boolean {
    return this.hasAttribute("muted");
  }

  set muted(isMuted: boolean) {
    this.toggleAttribute("muted", isMuted);
  }

  get paused(): boolean {
    return this.#isPaused;
  }

  /** The title's time since it started, in seconds, as of the picture on show. */
  get currentTime(): number {
    return this.#playback?.time ?? 0;
  }

  /** Replaces the title. If it fails, the player also says why. */
  load(source: Source, options: LoadOptions = {}): Promise<void> {
    this.#isSourceDue = false;
    this.#loading = this.#load(source, { ...options, parameters: [...(options.parameters ?? [])] });
    return this.#loading;
  }

  /** Plays on from the time on show. There is no sound until the user has clicked on the page. */
  async play(): Promise<void> {
    await this.#ready();
    this.#setPaused(false);
  }

  async pause(): Promise<void> {
    const { link } = await this.#ready();
    this.#setPaused(true);
    await link.call("setPlaying", false);
  }

  /** Goes to an earlier time, in seconds. What came later is kept until the title plays on. */
  async seek(time: number): Promise<void> {
    if (!Number.isFinite(time)) throw new TypeError("the time is not a number");
    await (await this.#ready()).link.call("seek", time);
    this.#revive();
  }

  /** The bytes are those of `footlight --save-state`. */
  async saveState(): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.#ready()).link.call("saveState");
  }

  /** A state that is refused changes nothing. */
  async loadState(state: BufferSource | Blob): Promise<void> {
    await (await this.#ready()).link.call("loadState", await bytesOf(state));
    this.#revive();
  }

  /** Runs Lingo as the Message window would, to its end. */
  async run(statement: string): Promise<void> {
    await (await this.#ready()).link.call("run", statement);
  }

  /** The value of an expression, as the title would print it. Looking changes nothing. */
  async evaluate(expression: string): Promise<string> {
    return (await this.#ready()).link.call("evaluate", expression);
  }

  async report(): Promise<Report> {
    return (await this.#ready()).link.call("report");
  }

  /** The title's own saved games and preferences, as one file. */
  async exportSaves(): Promise<Blob> {
    await (await this.#ready()).keepOpenSaves();
    return this.#title().storage.export();
  }

  /** Adds them to this browser's, over any of the same names. The title finds them at its next load. */
  async importSaves(saves: BufferSource | Blob): Promise<void> {
    await this.#ready();
    await this.#title().storage.import(await bytesOf(saves));
  }

  /** @internal */
  connectedCallback(): void {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal };
    const wakeSound = () => this.#isPaused || void this.#playback?.speaker.resume();
    for (const type of ["pointerup", "keydown"]) addEventListener(type, wakeSound, options);
    for (const type of ["focus", "blur"]) {
      const input = { Focus: type === "focus" };
      addEventListener(type, () => this.#playback?.link.tell("send", input), options);
    }
    document.addEventListener("visibilitychange", () => this.#followVisibility(), options);
    this.#followAttributes();
    if (!this.#loaded) this.#loadSourceSoon();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#listening?.abort();
    // An element that is only being moved plays on.
    queueMicrotask(() => this.isConnected || this.#unload());
  }

  /** @internal */
  attributeChangedCallback(name: string): void {
    if (name === "src") this.#loadSourceSoon();
    else this.#followAttributes();
  }

  #followAttributes(): void {
    this.#shell.followAttributes();
    this.#shell.controls.showState(this.#isPaused, this.muted);
    if (this.#playback) this.#playback.speaker.muted = this.muted;
  }

  /** Other attributes may be about to be set. */
  #loadSourceSoon(): void {
    this.#isSourceDue = true;
    queueMicrotask(() => this.#loadSource());
  }

  #loadSource(): void {
    const isDue = this.#isSourceDue && this.isConnected && this.src !== "";
    this.#isSourceDue = false;
    if (!isDue) return;
    const given = (name: string) => this.getAttribute(name) ?? undefined;
    this.#loadUnwatched(this.src, {
      start: given("start"),
      root: given("root"),
      url: given("url"),
      runMode: given("run-mode"),
      parameters: new URLSearchParams(given("parameters")),
    });
  }

  /** A failure is shown, and is an event. */
  #loadUnwatched(source: Source, options: LoadOptions): void {
    this.load(source, options).catch(() => {});
  }

  async #load(source: Source, options: LoadOptions): Promise<void> {
    this.#unload();
    this.#loaded = { source, options };
    const load = this.#loads;
    const checkIsLatest = () => {
      if (load !== this.#loads) throw new DOMException("another title was loaded", "AbortError");
    };
    let choices: [string, () => void][] = [["Try again", () => this.#restart()]];
    try {
      // The last title's saves may be this one's.
      await this.#closing;
      checkIsLatest();
      const playback = this.#newPlayback();
      const starts = await playback.open(source, options);
      if (starts) {
        choices = starts.map((start) => [
          start,
          () => this.#loadUnwatched(source, { ...options, start }),
        ]);
        throw new Error(`${starts.length} files could be the start, so choose one`);
      }
      const autoplay = this.getAttribute("autoplay");
      const starting = autoplay === null ? await playback.speaker.resume() : autoplay !== "off";
      checkIsLatest();
      this.#shell.overlay.offerPlay(() => this.#playForUser());
      this.#emit("load", null);
      this.#setPaused(!starting);
    } catch (error) {
      checkIsLatest();
      const text = `Cannot play ${nameOf(source)}: ${causeOf(error)}`;
      this.#closePlayback();
      this.#shell.overlay.say(text, choices);
      this.#emit("error", text);
      throw new Error(text, { cause: error });
    }
  }

  #newPlayback(): Playback {
    this.#playback = new Playback(assets, this.#shell, {
      emit: (type, detail) => this.#emit(type, detail),
      ended: (cause) => {
        this.#setPaused(true);
        this.#hasEnded = true;
        this.#shell.overlay.say(cause ?? "The title has ended.", [
          ["Restart", () => this.#restart()],
        ]);
        if (cause) this.#emit("error", cause);
        else this.#emit("quit", null);
      },
    });
    this.#followAttributes();
    return this.#playback;
  }

  #unload(): void {
    this.#loads++;
    this.#setPaused(true);
    this.#closePlayback();
    [this.#loaded, this.#loading, this.#hasEnded] = [undefined, undefined, false];
    this.#shell.clear();
  }

  #closePlayback(): void {
    this.#closing = Promise.all([this.#closing, this.#playback?.close()]).then(() => {});
    this.#playback = undefined;
    this.#shell.overlay.showProgress(null);
  }

  #restart(): void {
    if (this.#loaded) this.#loadUnwatched(this.#loaded.source, this.#loaded.options);
  }

  /** After a jump, a title that had ended may be in mid-play. */
  #revive(): void {
    if (this.#hasEnded) this.#shell.overlay.offerPlay(() => this.#playForUser());
    this.#hasEnded = false;
  }

  async #ready(): Promise<Playback> {
    this.#loadSource();
    await this.#loading;
    this.#title();
    return this.#playback as Playback;
  }

  #title() {
    if (!this.#playback?.title) throw new Error("no title is loaded");
    return this.#playback.title;
  }

  #playForUser(): void {
    this.#setPaused(false);
    this.#shell.keyboard.focus(false);
  }

  #setPaused(isPaused: boolean): void {
    if (isPaused === this.#isPaused || !this.#playback?.title || this.#hasEnded) return;
    this.#shell.releaseAll();
    this.#isPaused = isPaused;
    if (isPaused) this.#shell.overlay.offerPlay(() => this.#playForUser());
    else this.#shell.overlay.showPanel();
    this.#followAttributes();
    this.#followVisibility();
    this.#emit(isPaused ? "pause" : "play", null);
  }

  /** In a hidden tab the title's clock stands still, so there is nothing to make up afterwards. */
  #followVisibility(): void {
    const playback = this.#playback;
    if (!playback?.title) return;
    const isPlaying = !this.#isPaused && !document.hidden;
    playback.link.tell("setPlaying", isPlaying);
    if (isPlaying) void playback.speaker.resume();
    if (document.hidden) {
      playback.speaker.suspend();
      void playback.keepOpenSaves();
    }
  }

  #emit<K extends keyof PlayerEvents>(type: K, detail: PlayerEvents[K]): void {
    const bubbles = type === "externalevent";
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles, composed: bubbles }));
  }

  #actions(): Actions {
    const notify = (text: string) => this.#shell.overlay.notify(text);
    const complain = (error: unknown) => notify(`Cannot do that: ${causeOf(error)}`);
    // A drag asks for more times than can be shown, so only its latest is sought.
    let wanted: number | undefined;
    const rewind = async (time: number) => {
      const isSeeking = wanted !== undefined;
      wanted = time;
      if (isSeeking) return;
      this.#setPaused(true);
      for (let sought: number | undefined; sought !== wanted; ) {
        sought = wanted;
        await this.seek(sought).catch(complain);
      }
      wanted = undefined;
    };
    return {
      togglePlay: () => (this.#isPaused ? this.#playForUser() : this.#setPaused(true)),
      toggleSound: () => this.toggleAttribute("muted"),
      toggleFullScreen: () =>
        (this.matches(":fullscreen") ? document.exitFullscreen() : this.requestFullscreen()).catch(
          complain,
        ),
      rewind,
      menu: menuOf(this, { title: () => this.#title(), restart: () => this.#restart(), notify }),
    };
  }
}

async function bytesOf(contents: BufferSource | Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await new Blob([contents]).arrayBuffer());
}

declare global {
  interface HTMLElementTagNameMap {
    "footlight-player": FootlightPlayer;
  }
}
