// Shows the title's picture sharply at any size, with its cursor.

import type { Cursor, Picture, Pixels, Size } from "../messages.js";
import { make } from "./dom.js";

/** From this magnification on, pixels of uneven size are not noticed. */
const COARSE = 4;
/** Browsers draw larger cursors badly, or not at all. */
const LARGEST_CURSOR = 128;

export type Scaling = "fit" | "fill" | "none";

export class Screen {
  readonly #canvas = make("canvas");
  /** At its own size. */
  readonly #picture = make("canvas", { width: 0, height: 0 });
  readonly element = make("div", { className: "screen" }, this.#canvas);
  #scaling: Scaling = "fit";
  #shape?: Size;
  #cursor: Cursor = "default";
  /** How many of the canvas's pixels stand for one of the picture's, across and down. */
  #zoom: Size = [1, 1];
  #cursorZoom = 1;

  constructor() {
    new ResizeObserver(() => this.#lay()).observe(this.element);
    this.clear();
  }

  set scaling(scaling: Scaling) {
    this.#scaling = scaling;
    this.#lay();
  }

  clear(): void {
    this.#shape = undefined;
    this.#canvas.hidden = true;
    this.showCursor("default");
  }

  show({ size, patch, corner, shape }: Picture): void {
    const isResized = String([sizeOf(this.#picture), this.#shape]) !== String([size, shape]);
    paint(this.#picture, patch, corner, size);
    [this.#shape, this.#canvas.hidden] = [shape, false];
    if (isResized) this.#lay();
    else enlarge(this.#picture, this.#canvas, this.#zoom, corner, sizeOf(patch));
  }

  showCursor(cursor: Cursor): void {
    this.#cursor = cursor;
    this.element.style.cursor = typeof cursor === "string" ? cursor : this.#cursorStyle(cursor);
  }

  /** The pixel of the picture, or beyond its edges, that an event is over. */
  pointAt({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - left) * this.#picture.width) / width) | 0;
    const y = Math.floor(((clientY - top) * this.#picture.height) / height) | 0;
    return { x, y };
  }

  /**
   * The picture is enlarged by whole numbers, and the browser shrinks that a little. So only the
   * pixels that straddle two of the title's are blended, and lines stay sharp and even.
   */
  #lay(): void {
    if (!this.#shape) return;
    const { clientWidth, clientHeight } = this.element;
    const [width, height] = fitted(this.#shape, [clientWidth, clientHeight], this.#scaling);
    const scales = [width / this.#picture.width, height / this.#picture.height];
    const isSharp = (scale: number) =>
      scale >= COARSE || Math.abs(scale - Math.round(scale)) < 1e-3;
    const onDevice = scales.map((scale) => scale * devicePixelRatio || 1);
    const needsNoBlending = onDevice.every(isSharp);
    const zoomFor = (scale: number) => (needsNoBlending ? 1 : Math.min(Math.ceil(scale), COARSE));
    this.#zoom = onDevice.map(zoomFor) as Size;
    Object.assign(this.#canvas.style, {
      left: `${Math.round((clientWidth - width) / 2)}px`,
      top: `${Math.round((clientHeight - height) / 2)}px`,
      width: `${width}px`,
      height: `${height}px`,
      imageRendering: needsNoBlending ? "pixelated" : "auto",
    });
    this.#cursorZoom = Math.max(1, Math.round(width / this.#picture.width) | 0);
    this.showCursor(this.#cursor);
    enlarge(this.#picture, this.#canvas, this.#zoom);
  }

  #cursorStyle({ picture, hotSpot }: Exclude<Cursor, string>): string {
    const room = Math.floor(LARGEST_CURSOR / Math.max(picture.width, picture.height, 1));
    const zoom = Math.max(1, Math.min(this.#cursorZoom, room));
    const large = make("canvas");
    enlarge(paint(make("canvas"), picture), large, [zoom, zoom]);
    const [x, y] = hotSpot.map((place) => Math.max(place, 0) * zoom);
    return `url(${large.toDataURL()}) ${x} ${y}, default`;
  }
}

function sizeOf({ width, height }: { width: number; height: number }): Size {
  return [width, height];
}

function fitted([width, height]: Size, room: Size, scaling: Scaling): Size {
  if (scaling === "fill") return room;
  const scale = scaling === "none" ? 1 : Math.min(room[0] / width, room[1] / height);
  return [Math.round(width * scale), Math.round(height * scale)];
}

/** `undefined` if there is nothing to draw on. Setting a canvas's size is slow, even to the same. */
function contextOf(canvas: HTMLCanvasElement, [width, height]: Size) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return width > 0 && height > 0 ? (canvas.getContext("2d") ?? undefined) : undefined;
}

function paint(
  canvas: HTMLCanvasElement,
  patch: Pixels,
  [x, y]: Size = [0, 0],
  size = sizeOf(patch),
): HTMLCanvasElement {
  const [context, bytes] = [contextOf(canvas, size), new Uint8ClampedArray(patch.rgba.buffer)];
  if (bytes.length > 0) context?.putImageData(new ImageData(bytes, patch.width), x, y);
  return canvas;
}

/** Draws over what is there: a stage is opaque, and a cursor's canvas is new. */
function enlarge(
  source: HTMLCanvasElement,
  target: HTMLCanvasElement,
  [across, down]: Size,
  [x, y]: Size = [0, 0],
  [width, height] = sizeOf(source),
): void {
  const context = contextOf(target, [source.width * across, source.height * down]);
  if (!context || width === 0) return;
  context.imageSmoothingEnabled = false;
  const place = [x * across, y * down, width * across, height * down] as const;
  context.drawImage(source, x, y, width, height, ...place);
}
