// The mouse, pens and fingers. The first finger is the pointer, and a second its right button.

import type { Button, Input } from "../messages.js";
import type { Screen } from "./screen.js";

const MASKS: [Button, number][] = [
  ["Left", 1],
  ["Right", 2],
];

export class Pointer {
  readonly #down = new Set<Button>();

  constructor(
    private readonly screen: Screen,
    private readonly send: (input: Input) => void,
  ) {
    const { element } = screen;
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      this.#follow(event, true);
    });
    // A second button of a mouse goes down and up in a move.
    element.addEventListener("pointermove", (event) => this.#follow(event, this.#down.size > 0));
    element.addEventListener("pointerup", (event) => this.#follow(event, false));
    element.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.#follow(event, false);
    });
    element.addEventListener("pointercancel", () => this.releaseAll());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  releaseAll(): void {
    for (const [button] of MASKS) this.#set(button, false);
  }

  #follow(event: PointerEvent, mayPress: boolean): void {
    if (!event.isPrimary) {
      this.#set("Right", event.buttons !== 0);
      return;
    }
    this.send({ MouseMove: this.screen.pointAt(event) });
    for (const [button, mask] of event.pointerType === "touch" ? MASKS.slice(0, 1) : MASKS) {
      const isDown = (event.buttons & mask) !== 0;
      if (mayPress || !isDown) this.#set(button, isDown);
    }
  }

  /** The title sees no release without its press. */
  #set(button: Button, isDown: boolean): void {
    if (isDown === this.#down.has(button)) return;
    if (isDown) this.#down.add(button);
    else this.#down.delete(button);
    this.send(isDown ? { MouseDown: button } : { MouseUp: button });
  }
}
