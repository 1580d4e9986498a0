// A player on a page, used as a visitor and as the page's script would use it.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import type { FootlightPlayer, PlayerEvents } from "../src/footlight.js";

const PATIENCE_MILLISECONDS = 60_000;

type Heard = FootlightPlayer & { heard?: [string, unknown][] };

/** Looks until it sees what is expected, so that a slow machine only makes a test slow. */
export async function eventually<T>(look: () => T | Promise<T>, expected: T): Promise<void> {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(40)) {
    try {
      return assert.deepEqual(await look(), expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Player {
  readonly element: Locator;

  constructor(
    private readonly page: Page,
    index: number,
  ) {
    this.element = page.locator("footlight-player").nth(index);
  }

  /** Runs in each page before its own scripts, and notes every player's events. */
  static listen = () => {
    for (const type of "load play pause quit error print alert link externalevent".split(" ")) {
      const note = ({ target, detail }: CustomEvent) => {
        (target as Heard).heard = [...((target as Heard).heard ?? []), [type, detail]];
      };
      document.addEventListener(type, note as EventListener, true);
    }
  };

  /** `act` runs in the page. */
  use<T, A = undefined>(act: (player: FootlightPlayer, value: A) => T | Promise<T>, value?: A) {
    return this.element.evaluate(act as never, value) as Promise<T>;
  }

  async heard(type: keyof PlayerEvents): Promise<unknown[]> {
    const all = await this.use((player: Heard) => player.heard ?? []);
    return all.filter(([heard]) => heard === type).map(([, detail]) => detail);
  }

  /** Whether a click is needed depends on whether the test has touched the page. */
  async start(): Promise<void> {
    const count = async (type: "load" | "error") => (await this.heard(type)).length;
    await eventually(async () => (await count("load")) + (await count("error")) > 0, true);
    assert.deepEqual(await this.heard("error"), []);
    if (await this.use((player) => player.paused)) await this.press("Start");
    await this.playFor(0.1);
  }

  async press(label: string): Promise<void> {
    await this.element.getByRole("button", { name: label, exact: true }).click();
  }

  async choose(item: string): Promise<void> {
    await this.press("More");
    await this.press(item);
  }

  value(expression: string): Promise<string> {
    return this.use((player, expression) => player.evaluate(expression), expression);
  }

  run(statement: string): Promise<void> {
    return this.use((player, statement) => player.run(statement), statement);
  }

  until(expression: string, value = "1"): Promise<void> {
    return eventually(() => this.value(expression), value);
  }

  async time(): Promise<number> {
    return (await this.use((player) => player.report())).time_ms / 1000;
  }

  /** In the title's time. */
  async playFor(seconds: number): Promise<void> {
    const end = (await this.time()) + seconds;
    await sleep(seconds * 1000);
    await eventually(async () => (await this.time()) >= end, true);
  }

  async says(words: string | RegExp): Promise<void> {
    await this.element.getByText(words).waitFor();
  }

  /** Where in the page a pixel of a picture of this width and height is. */
  async place(x: number, y: number, size?: [number, number]): Promise<[number, number]> {
    const canvas = this.element.locator("canvas");
    const box = await canvas.boundingBox();
    assert(box, "there is no picture");
    const [width, height] = size ?? [box.width, box.height];
    return [box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.height) / height];
  }

  async click(x: number, y: number, size?: [number, number]): Promise<void> {
    await this.page.mouse.move(...(await this.place(x, y, size)));
    await this.playFor(0.1);
    await this.page.mouse.down();
    await this.playFor(0.1);
    await this.page.mouse.up();
  }

  /** As `#rrggbb`, in a picture that is not scaled. */
  colourAt(x: number, y: number): Promise<string> {
    return this.element.locator("canvas").evaluate(
      (canvas: HTMLCanvasElement, { x, y }) => {
        const pixel = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [];
        return `#${[...pixel].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
      },
      { x, y },
    );
  }
}
