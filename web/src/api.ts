// The types that are promised to users, beside the element itself.

/** An address, a file, or the files of a folder by their paths in it. */
export type Source = string | URL | Blob | ReadonlyMap<string, Blob>;

export interface LoadOptions {
  /** The file to start at, inside a folder, an archive or a disc. */
  start?: string;
  /** The folder of the server that the title may read. By default, the one that it is in. */
  root?: string | URL;
  /** What `externalParamValue` answers. */
  parameters?: Iterable<readonly [name: string, value: string]>;
  /** The address that the title believes it was loaded from. */
  url?: string;
  /** What `the runMode` answers. */
  runMode?: string;
  /** The random seed. By default it is random. */
  seed?: number;
  /** The date and time at the start. By default, now. */
  date?: Date;
}

/** As `footlight run --report` writes it. */
export interface Report {
  engine: "director" | "scumm";
  version: string;
  outcome: "limit" | "quit" | "error";
  time_ms: number;
  frames: number;
  state_hash: string;
  errors: { message: string; location: string; call_stack: string[]; count: number }[];
  unsupported: { feature: string; count: number }[];
  warnings: string[];
}

/** Each is a `CustomEvent` with this `detail`. A title chooses the text, so treat it as text. */
export interface PlayerEvents {
  /** The title is ready to play. */
  load: null;
  play: null;
  pause: null;
  /** The title has ended itself. */
  quit: null;
  /** The title cannot be loaded, a script failed, or a save could not be kept. */
  error: string;
  /** Lingo's `put`, or a SCUMM game's debug message. */
  print: string;
  alert: string;
  /** An address that the title asks to have opened. The player never follows it. */
  link: string;
  /** Lingo's `externalEvent`. Only this one bubbles. */
  externalevent: string;
}
