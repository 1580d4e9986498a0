// Keys, and the text that comes without them: from a screen's keyboard, a dead key or a paste.

import type { Input, Key } from "../messages.js";
import { make } from "./dom.js";
import { isModifier, keyAt, keyThatTypes } from "./keys.js";

/** A screen's keyboard does nothing for Backspace unless there is something to delete. */
const FILLER = " ".repeat(64);
const LONGEST_PASTE = 4096;
/** Full screen and the developer's tools. */
const BROWSERS_OWN = ["F11", "F12"];

export class Keyboard {
  /** It is unseen, and has the focus while the player does. */
  readonly element = make("textarea", { className: "keys", inputMode: "none", spellcheck: false });
  /** Whether the title has a field, and so a use for Tab. */
  wantsTab = false;
  /** By their codes. */
  readonly #held = new Map<string, Key>();
  /** What the element held when it was last looked at. */
  #seen = "";

  constructor(private readonly send: (input: Input) => void) {
    const { element } = this;
    element.setAttribute("aria-label", "The title's keyboard input");
    for (const aid of ["autocapitalize", "autocomplete", "autocorrect"]) {
      element.setAttribute(aid, "off");
    }
    element.addEventListener("keydown", (event) => this.#keyDown(event));
    element.addEventListener("keyup", (event) => this.release(event.code || event.key));
    element.addEventListener("input", (event) => this.#typeChange(event as InputEvent));
    element.addEventListener("focus", () => this.#refill());
    element.addEventListener("blur", () => this.releaseAll());
  }

  get isOnScreen(): boolean {
    return this.element.inputMode === "text";
  }

  /** A screen's keyboard comes up only in answer to a touch. */
  focus(onScreen = this.isOnScreen): void {
    if (onScreen || this.isOnScreen) this.element.blur();
    this.element.inputMode = onScreen ? "text" : "none";
    this.element.focus({ preventScroll: true });
  }

  press(code: string, text: string | null): boolean {
    const key = keyAt(code) ?? (text && keyThatTypes(text));
    if (!key) return false;
    const isRepeat = isModifier(key) && this.#isDown(key);
    this.#held.set(code, key);
    if (!isRepeat) this.send({ KeyDown: { key, text } });
    return true;
  }

  /** Shift is up only when both of its keys are. */
  release(code: string): void {
    const key = this.#held.get(code);
    this.#held.delete(code);
    if (key && !this.#isDown(key)) this.send({ KeyUp: key });
    // A Mac says nothing of the keys that are let go while Command is down.
    if (key === "Command") this.releaseAll();
  }

  releaseAll(): void {
    for (const code of this.#held.keys()) this.release(code);
  }

  #isDown(key: Key): boolean {
    return [...this.#held.values()].includes(key);
  }

  #keyDown(event: KeyboardEvent): void {
    const { key, code, ctrlKey, metaKey, shiftKey } = event;
    const leavesPlayer = key === "Tab" && (shiftKey || !this.wantsTab);
    const becomesText = event.isComposing || ["Dead", "Process", "Unidentified"].includes(key);
    if (leavesPlayer || becomesText || BROWSERS_OWN.includes(code)) return;
    const isShortcut = (ctrlKey || metaKey) && !event.getModifierState("AltGraph");
    const isTaken = this.press(code || key, [...key].length === 1 ? key : null);
    // The browser keeps its shortcuts. Those that edit would change the filler.
    if (isTaken && (!isShortcut || /^(a|z|y|Backspace|Delete|Home|Arrow.*)$/.test(key))) {
      event.preventDefault();
    }
  }

  /** A word that is being composed or corrected is typed again from where it differs. */
  #typeChange(event: InputEvent): void {
    const [before, after] = [[...this.#seen], [...this.element.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (const _ of before.slice(same)) this.#tap("Backspace", null);
    for (const character of after.slice(same, same + LONGEST_PASTE)) {
      if (character === "\n" || character >= " ") {
        this.#tap(keyThatTypes(character), character === "\n" ? null : character);
      }
    }
    this.#seen = this.element.value;
    if (!event.isComposing) this.#refill();
  }

  #tap(key: Key, text: string | null): void {
    // Otherwise a paste would be a run of shortcuts.
    this.releaseAll();
    this.send({ KeyDown: { key, text } });
    this.send({ KeyUp: key });
  }

  #refill(): void {
    this.element.value = this.#seen = FILLER;
    this.element.setSelectionRange(this.#seen.length, this.#seen.length);
  }
}
