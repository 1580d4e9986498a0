// The bar of buttons, its menu, and the keys that a screen's keyboard lacks.

import type { View } from "../messages.js";
import { button, icon, make, relabel } from "./dom.js";
import type { Keyboard } from "./keyboard.js";

/** Each has a face, a code and what it types. */
const SPARE_KEYS: [string, string, string?][] = [
  ["Esc", "Escape"],
  ["F5", "F5"],
  ["←", "ArrowLeft"],
  ["↑", "ArrowUp"],
  ["↓", "ArrowDown"],
  ["→", "ArrowRight"],
  ["Space", "Space", " "],
];

export interface Actions {
  togglePlay(): void;
  toggleSound(): void;
  toggleFullScreen(): void;
  rewind(time: number): void;
  menu: [label: string, act: () => void][];
}

export class Controls {
  readonly element = make("div", { className: "controls" });
  readonly #play: HTMLButtonElement;
  readonly #sound: HTMLButtonElement;
  readonly #slider = make("input", { type: "range", step: "any" });
  readonly #clock = make("span", { className: "clock" });
  readonly #menu = make("div", { className: "menu", hidden: true });
  readonly #keys = make("div", { className: "row", hidden: true });

  constructor(actions: Actions, keyboard: Keyboard) {
    const toggleKeys = () => {
      this.#keys.hidden = !this.#keys.hidden;
      keyboard.focus(!this.#keys.hidden);
    };
    this.#play = button("Play", actions.togglePlay);
    this.#sound = button("Mute", actions.toggleSound);
    const keys = button("Keyboard", toggleKeys, icon("keyboard"));
    keys.className = "for-touch";
    const fullScreen = button("Full screen", actions.toggleFullScreen, icon("fullScreen"));
    fullScreen.hidden = !document.fullscreenEnabled;
    const more = button("More", () => this.#menu.toggleAttribute("hidden"), icon("more"));
    relabel(this.#slider, "Rewind");
    this.#slider.oninput = () => actions.rewind(this.#slider.valueAsNumber);

    this.#menu.append(...actions.menu.map(([label, act]) => button(label, act)));
    this.#menu.onclick = () => this.closeMenu();
    this.#keys.append(...SPARE_KEYS.map((key) => spareKey(keyboard, ...key)));
    const parts = [this.#play, this.#slider, this.#clock, this.#sound, keys, fullScreen, more];
    this.element.append(this.#menu, this.#keys, make("div", { className: "row" }, ...parts));
    // The keys stay with the title.
    this.element.onmousedown = (event) => event.target === this.#slider || event.preventDefault();
  }

  closeMenu(): void {
    this.#menu.hidden = true;
  }

  showState(isPaused: boolean, isMuted: boolean): void {
    this.#play.replaceChildren(icon(isPaused ? "play" : "pause"));
    relabel(this.#play, isPaused ? "Play" : "Pause");
    this.#sound.replaceChildren(icon(isMuted ? "muted" : "sound"));
    relabel(this.#sound, isMuted ? "Unmute" : "Mute");
  }

  /** It is called for every frame, and touches the page only when the time shown changes. */
  showTime({ time, history: [min, max] }: Pick<View, "time" | "history">): void {
    const seconds = String(Math.floor(time % 60)).padStart(2, "0");
    const text = `${Math.floor(time / 60)}:${seconds}`;
    if (text === this.#clock.textContent && Math.abs(Number(this.#slider.max) - max) < 0.25) return;
    this.#clock.textContent = text;
    Object.assign(this.#slider, { min, max });
    if (!this.#slider.matches(":active")) this.#slider.valueAsNumber = time;
  }
}

/** It stays down for as long as it is touched. */
function spareKey(keyboard: Keyboard, face: string, code: string, text?: string): HTMLElement {
  const key = make("button", { type: "button" }, face);
  key.onpointerdown = () => keyboard.press(code, text ?? null);
  key.onpointerup = key.onpointerleave = () => keyboard.release(code);
  return key;
}
