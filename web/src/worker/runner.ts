// Plays a title by the wall clock. Times are the title's, in seconds, unless they say otherwise.

import type { Report } from "../api.js";
import type { Bytes, Calls, Conditions, Found, Input, News, Place, Saved } from "../messages.js";
import { causeOf, type View } from "../messages.js";
import { Arrivals } from "./contents.js";
import { type Command, Core, type Reply, type Request } from "./core.js";
import { Downloads } from "./downloads.js";
import { stock } from "./places.js";

/** How long the title may keep the worker from its messages, in milliseconds. */
const LONGEST_TURN = 25;
/** How often sound is handed on. */
const FEEDING_PERIOD = 0.03;
/** Waking has a cost of its own, and no screen shows what happens more often than this. */
const SHORTEST_SLEEP = 0.008;
/** The page is told the time at least this often. */
const LONGEST_SILENCE = 0.25;

type Step = "arrived" | "behind" | "waiting" | "executed" | "quit" | { fault: string };

class Several extends Error {
  constructor(readonly candidates: string[]) {
    super("several files could be the start");
  }
}

export class Runner implements Calls {
  readonly #arrivals: Arrivals;
  #core!: Core;
  #speaker?: MessagePort;
  #isPlaying = false;
  #isWaiting = false;
  /** Whether the last request met a file that has not arrived. */
  #wasLate = false;
  #canDraw = true;
  /** The statements that are running, the innermost last. */
  readonly #statements: { resolve(): void; reject(error: Error): void }[] = [];
  #time = 0;
  /** The moment, in milliseconds, at which the time was zero. There is none while it stands still. */
  #origin?: number;
  #timer?: ReturnType<typeof setTimeout>;
  #told?: View;

  constructor(private readonly tell: (news: News, transfer?: Transferable[]) => void) {
    const downloads = new Downloads((progress) => tell({ kind: "progress", progress }));
    this.#arrivals = new Arrivals(downloads);
  }

  async open(url: string, place: Place, start?: string): Promise<Found | string[]> {
    const wanted = { url, name: "the player", isGiven: true };
    const [module, { shelf, request }] = await Promise.all([
      this.#arrivals.downloads.get(wanted).catch((error) => {
        throw new Error(`the player's own file ${url} is needed, and ${causeOf(error)}`);
      }),
      stock(place, this.#arrivals, start),
    ]);
    this.#core = await Core.create(module, (question) => {
      const answer = shelf.answer(question);
      this.#wasLate ||= answer === "notYet";
      return answer;
    });
    return this.#patiently<Found>(request).catch((error) => {
      if (error instanceof Several) return error.candidates;
      throw error;
    });
  }

  async start(conditions: Conditions, speaker: MessagePort): Promise<void> {
    await this.#patiently({ start: conditions });
    this.#speaker = speaker;
    this.#look();
  }

  setPlaying(isPlaying: boolean): void {
    if (isPlaying && !this.#isPlaying) this.#command("releaseHands");
    this.#isPlaying = isPlaying;
    if (!isPlaying) this.#look();
    this.#turn();
  }

  send(input: Input): void {
    if (!this.#isPlaying) return;
    this.#command({ send: [this.#present(), input] });
    this.#wakeIn(0);
  }

  drawn(): void {
    this.#canDraw = true;
    this.#look();
  }

  seek(time: number): Promise<void> {
    return this.#jump({ seek: time });
  }

  saveState(): Promise<Bytes> {
    return this.#patiently({ command: "saveState" });
  }

  loadState(state: Bytes): Promise<void> {
    return this.#jump({ loadState: state });
  }

  async run(statement: string): Promise<void> {
    await this.#patiently({ command: { execute: statement } });
    await new Promise<void>((resolve, reject) => {
      this.#statements.push({ resolve, reject });
      this.#turn();
    });
  }

  evaluate(expression: string): Promise<string> {
    return this.#patiently({ command: { evaluate: expression } });
  }

  report(): Report {
    return this.#command("report");
  }

  openSaves(): Saved[] {
    return this.#command("openSaves");
  }

  #command<T>(command: Command): T {
    return unwrapped(this.#core.request({ command }));
  }

  /** Asks again for as long as a file is on its way. */
  async #patiently<T>(request: Request): Promise<T> {
    for (;;) {
      this.#wasLate = false;
      const reply = this.#core.request<T>(request);
      if ("Ok" in reply || !(reply.Err === "notYet" || this.#wasLate)) return unwrapped(reply);
      await this.#arrivals.all();
      // The title may have to take its turn first.
      if (this.#isWaiting) await new Promise((resolve) => setTimeout(resolve));
    }
  }

  async #jump(command: Command): Promise<void> {
    await this.#patiently({ command });
    this.#abandonStatements("the title went to another time");
    [this.#origin, this.#isWaiting, this.#canDraw] = [undefined, false, true];
    if (this.#isPlaying) this.#command("releaseHands");
    this.#look();
    this.#turn();
  }

  #abandonStatements(cause: string): void {
    for (const statement of this.#statements.splice(0)) statement.reject(new Error(cause));
  }

  #present(): number {
    return this.#origin === undefined ? this.#time : (performance.now() - this.#origin) / 1000;
  }

  /** A statement runs to its end even in a pause, and so does a read. */
  #mustRun(): boolean {
    return this.#isPlaying || this.#isWaiting || this.#statements.length > 0;
  }

  #wakeIn(seconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#turn(), Math.ceil(seconds * 1000));
  }

  #turn(): void {
    clearTimeout(this.#timer);
    if (this.#mustRun()) {
      this.#origin ??= performance.now() - this.#time * 1000;
      this.#catchUp();
      this.#plan(this.#look());
    }
    if (this.#isWaiting || !this.#mustRun()) this.#origin = undefined;
  }

  #catchUp(): void {
    const [present, deadline] = [this.#present(), performance.now() + LONGEST_TURN];
    do {
      const step = this.#command<Step>({ play: present });
      this.#isWaiting = step === "waiting";
      if (step === "arrived" || step === "waiting") return;
      if (step === "executed") this.#statements.pop()?.resolve();
      if (typeof step === "object") this.#statements.pop()?.reject(new Error(step.fault));
      if (step === "quit") {
        this.#isPlaying = false;
        this.#abandonStatements("the title has ended");
        this.#look();
        this.tell({ kind: "quit" });
      }
    } while (this.#mustRun() && performance.now() < deadline);
  }

  #plan({ wake, sound }: View): void {
    if (this.#isWaiting) {
      void this.#arrivals.all().then(() => this.#wakeIn(0));
    } else if (this.#mustRun()) {
      const due = (wake ?? Number.POSITIVE_INFINITY) - this.#present();
      const longest = sound ? FEEDING_PERIOD : LONGEST_SILENCE;
      const isBehind = due < -SHORTEST_SLEEP;
      this.#wakeIn(isBehind ? 0 : Math.min(Math.max(due, SHORTEST_SLEEP), longest));
    }
  }

  /** Hands on whatever is new. The stage is drawn only as often as the page can show it. */
  #look(): View {
    const view = this.#command<View>({ look: this.#canDraw });
    const { time, sound, screen, cursor, messages, textField } = view;
    this.#time = time;
    if (sound) this.#speaker?.postMessage(sound.buffer, [sound.buffer]);
    const isDue = !this.#isPlaying || Math.abs(time - (this.#told?.time ?? 0)) >= LONGEST_SILENCE;
    const hasMoved = String(textField) !== String(this.#told?.textField);
    if (screen || cursor || messages.length > 0 || isDue || hasMoved) {
      this.#told = { ...view, sound: null };
      this.#canDraw &&= !screen;
      this.tell({ kind: "view", view: this.#told }, screen ? [screen.patch.rgba.buffer] : []);
    }
    return view;
  }
}

function unwrapped<T>(reply: Reply<T>): T {
  if ("Ok" in reply) return reply.Ok;
  if (reply.Err === "notYet") throw new Error("a file has not arrived yet");
  throw "several" in reply.Err ? new Several(reply.Err.several) : new Error(reply.Err.refused);
}
