// What is shown over the title: a button to start it, a progress bar, notices and failures.

import type { Progress } from "../messages.js";
import { button, icon, make } from "./dom.js";

const NOTICE_MILLISECONDS = 8000;
const MOST_NOTICES = 3;
const LONGEST_TEXT = 500;

export class Overlay {
  readonly #panel = make("div", { className: "panel" });
  readonly #bar = make("progress");
  readonly #fetching = make("span");
  readonly #progress = make("label", { className: "progress" }, this.#fetching, this.#bar);
  readonly #notices = make("div", { className: "notices", role: "log" });
  readonly element = make("div", { className: "overlay" }, this.#panel, this.#progress);

  constructor() {
    this.element.append(this.#notices);
    this.showProgress(null);
  }

  clear(): void {
    this.showPanel();
    this.showProgress(null);
    this.#notices.replaceChildren();
  }

  showPanel(...contents: Node[]): void {
    this.#panel.replaceChildren(...contents);
  }

  offerPlay(play: () => void): void {
    const start = button("Start", play, make("span", {}, icon("play")));
    start.className = "start";
    this.showPanel(start);
  }

  say(text: string, choices: [label: string, choose: () => void][] = []): void {
    const buttons = choices.map(([label, choose]) => button(label, choose));
    const words = make("p", {}, text.slice(0, LONGEST_TEXT));
    this.showPanel(make("div", { className: "message", role: "alert" }, words, ...buttons));
  }

  showProgress(progress: Progress): void {
    this.#progress.hidden = !progress;
    this.#fetching.textContent = progress && `Loading ${progress.name}`;
    if (typeof progress?.share === "number") this.#bar.value = progress.share;
    else this.#bar.removeAttribute("value");
  }

  /** It goes after a while, or at a click. The title plays on. */
  notify(text: string): void {
    const [shown, words] = [[...this.#notices.children], text.slice(0, LONGEST_TEXT)];
    if (shown.some((notice) => notice.textContent === words)) return;
    if (shown.length >= MOST_NOTICES) shown[0]?.remove();
    const notice: HTMLElement = make("p", { onclick: () => notice.remove() }, words);
    this.#notices.append(notice);
    setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
  }
}
