// What passes between the page and its worker. The shapes of `Input` and `View` are the module's.

import type { Report } from "./api.js";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Size = [width: number, height: number];
export type Edges = [left: number, top: number, right: number, bottom: number];

export type Key = string | { Character: string } | { Keypad: string } | { Function: number };
export type Button = "Left" | "Right";
export type Input =
  | { MouseMove: { x: number; y: number } }
  | { MouseDown: Button }
  | { MouseUp: Button }
  | { KeyDown: { key: Key; text: string | null } }
  | { KeyUp: Key }
  | { Focus: boolean };

export type Place =
  | { url: string; root: string }
  /** `path` is the file or folder to open among them. */
  | { files: Map<string, Blob>; path: string };

export interface Found {
  name: string;
  path: string;
  identity: string;
  /** Whether a page or a settings file has said where the title came from. */
  hasAddress: boolean;
}

export interface Conditions {
  seed: number;
  /** Local time, in seconds since 1970. */
  date: number;
  url?: string;
  runMode?: string;
  parameters: (readonly [string, string])[];
  saves: [string, Bytes][];
}

export interface Pixels {
  width: number;
  height: number;
  rgba: Bytes;
}

export interface Picture {
  size: Size;
  /** All that differs from the last picture, and where that goes. */
  patch: Pixels;
  corner: Size;
  /** Its size when its pixels have their true shape. */
  shape: Size;
  /** The same without any windows around the stage. */
  stage: Size;
}

export type Cursor = string | { picture: Pixels; hotSpot: [number, number] };

export type Saved = { kind: "saved"; name: string; contents: Bytes | null };
export type Message =
  | { kind: "print" | "alert" | "link" | "warning" | "pageEvent" | "scriptError"; text: string }
  | Saved;

/** Times are the title's, in seconds. The sound, the screen and the cursor are only what is new. */
export interface View {
  time: number;
  history: [start: number, end: number];
  /** When to play again, unless input comes first. */
  wake: number | null;
  messages: Message[];
  sound: Bytes | null;
  screen: Picture | null;
  cursor: Cursor | null;
  textField: Edges | null;
}

/** What the page may ask of the worker. */
export interface Calls {
  /** Gives a list if any of several files could be the start. */
  open(module: string, place: Place, start?: string): Promise<Found | string[]>;
  start(conditions: Conditions, speaker: MessagePort): Promise<void>;
  setPlaying(isPlaying: boolean): void;
  send(input: Input): void;
  /** The page has shown the last picture, and can take another. */
  drawn(): void;
  seek(time: number): Promise<void>;
  saveState(): Promise<Bytes>;
  loadState(state: Bytes): Promise<void>;
  run(statement: string): Promise<void>;
  evaluate(expression: string): Promise<string>;
  report(): Report;
  /** What would be saved if the title ended now. */
  openSaves(): Saved[];
}

/** The share that has arrived, if that is known. */
export type Progress = { name: string; share: number | null } | null;

export type News =
  | { kind: "view"; view: View }
  | { kind: "progress"; progress: Progress }
  | { kind: "quit" }
  | { kind: "crash"; cause: string };

export type ToWorker = { id: number; method: keyof Calls; values: unknown[] };
export type FromWorker =
  | News
  | { kind: "result"; id: number; value: unknown }
  | { kind: "refusal"; id: number; cause: string };

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
