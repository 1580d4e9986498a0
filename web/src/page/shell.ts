// All that is inside the element.

import type { Edges, Input, Size, View } from "../messages.js";
import { type Actions, Controls } from "./controls.js";
import { button, icon, make } from "./dom.js";
import { Keyboard } from "./keyboard.js";
import { Overlay } from "./overlay.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";
import style from "./style.css";

const USUAL_SIZE: Size = [640, 480];
/** A finger may miss a field by this many pixels. */
const FINGER = 8;

export class Shell {
  readonly overlay = new Overlay();
  readonly controls: Controls;
  readonly keyboard: Keyboard;
  readonly #screen = new Screen();
  readonly #pointer: Pointer;
  readonly #sizing = new CSSStyleSheet();
  #stage = USUAL_SIZE;
  #textField: Edges | null = null;

  constructor(
    private readonly host: HTMLElement,
    actions: Actions,
    send: (input: Input) => void,
  ) {
    this.keyboard = new Keyboard(send);
    this.#pointer = new Pointer(this.#screen, send);
    this.controls = new Controls(actions, this.keyboard);
    const bar = this.controls.element;
    const opener = button("Controls", () => bar.classList.toggle("open"), icon("controls"));
    opener.className = "opener";
    const parts = [this.keyboard.element, this.#screen.element, this.overlay.element, opener];
    const root = host.attachShadow({ mode: "open" });
    const stage = make("div", { className: "stage" }, ...parts);
    root.append(make("div", { className: "frame" }, stage, bar));
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    root.adoptedStyleSheets = [sheet, this.#sizing];

    const { element } = this.#screen;
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("pointerdown", () => {
      this.controls.closeMenu();
      if (!this.keyboard.isOnScreen) this.keyboard.focus();
    });
    element.addEventListener("pointerup", (event) => this.#offerKeyboard(event));
    host.addEventListener("fullscreenchange", () => this.followAttributes());
  }

  clear(): void {
    this.#screen.clear();
    this.overlay.clear();
    this.controls.showTime({ time: 0, history: [0, 0] });
  }

  show(view: View): void {
    if (view.screen) this.#screen.show(view.screen);
    if (view.screen && String(view.screen.stage) !== String(this.#stage)) {
      this.#stage = view.screen.stage;
      this.followAttributes();
    }
    if (view.cursor) this.#screen.showCursor(view.cursor);
    this.controls.showTime(view);
    this.#textField = view.textField;
    this.keyboard.wantsTab = view.textField !== null;
  }

  releaseAll(): void {
    this.keyboard.releaseAll();
    this.#pointer.releaseAll();
  }

  /** The size is set from inside, so that the page's own styles come first. */
  followAttributes(): void {
    const length = (name: string) => {
      const [, number, percent] = /^\s*(\d+)(%?)/.exec(this.host.getAttribute(name) ?? "") ?? [];
      return number && number + (percent || "px");
    };
    const [width, height] = this.#stage;
    this.#sizing.replaceSync(`
      :host { width: ${length("width") ?? `${width}px`}; height: ${length("height") ?? "auto"} }
      .stage { aspect-ratio: ${width} / ${height} }`);
    const scale = this.host.matches(":fullscreen") ? null : this.host.getAttribute("scale");
    this.#screen.scaling = scale === "fill" || scale === "none" ? scale : "fit";
  }

  #offerKeyboard(event: PointerEvent): void {
    if (event.pointerType === "mouse") return;
    const { x, y } = this.#screen.pointAt(event);
    const [left, top, right, bottom] = this.#textField ?? [0, 0, 0, 0];
    const distance = Math.max(left - x, x - right, top - y, y - bottom);
    const isOnField = this.#textField !== null && distance <= FINGER;
    if (isOnField || this.keyboard.isOnScreen) this.keyboard.focus(isOnField);
  }
}
