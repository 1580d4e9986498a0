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
  /** Holds the picture while it is enlarged. */
  readonly #spare = make("canvas");
  #picture: Pixels = { width: 0, height: 0, rgba: new Uint8Array() };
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

  show({ picture, shape }: Picture): void {
    const { width, height } = this.#picture;
    const isResized = String([width, height, this.#shape]) !== String([...sizeOf(picture), shape]);
    this.#picture = picture;
    [this.#shape, this.#canvas.hidden] = [shape, false];
    if (isResized) this.#lay();
    else this.#draw();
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
    this.#draw();
  }

  #draw(): void {
    if (this.#zoom.every((zoom) => zoom === 1)) paint(this.#canvas, this.#picture);
    else enlarge(paint(this.#spare, this.#picture), this.#canvas, this.#zoom);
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

function paint(canvas: HTMLCanvasElement, picture: Pixels): HTMLCanvasElement {
  const bytes = new Uint8ClampedArray(picture.rgba.buffer);
  contextOf(canvas, sizeOf(picture))?.putImageData(new ImageData(bytes, picture.width), 0, 0);
  return canvas;
}

function enlarge(source: HTMLCanvasElement, target: HTMLCanvasElement, [across, down]: Size): void {
  const context = contextOf(target, [source.width * across, source.height * down]);
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.globalCompositeOperation = "copy";
  context.drawImage(source, 0, 0, target.width, target.height);
}
