// Elements are only ever built from parts, so no text can be taken for markup.

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => unknown, ...face: (Node | string)[]) {
  const element = make("button", { type: "button", onclick }, ...(face.length ? face : [label]));
  if (face.length) relabel(element, label);
  return element;
}

export function relabel(element: HTMLElement, label: string): void {
  element.title = label;
  element.setAttribute("aria-label", label);
}

/** Outlines in a square of 24. */
const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8a6 6 0 0 1 0 8",
  muted: "M4 9v6h4l5 4V5L8 9zM17 10l4 4M21 10l-4 4",
  keyboard: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  more: "M4 7h16M4 12h16M4 17h16",
  controls: "M4 8h16M4 16h16M9 5v6M15 13v6",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const create = (tag: string) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [create("svg"), create("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function offerFile(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function askForFile(use: (file: File) => void): void {
  const input = make("input", { type: "file" });
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}
