// The `title.json` that `footlight web` writes.

import { readStored } from "../stored.js";

export interface Stored {
  url: string;
  length: number;
}

export interface Manifest {
  engine: string;
  path: string;
  settings: object;
  volumes: unknown;
  launcher: unknown;
  folders: string[];
  files: (Stored & { path: string; fork?: Stored })[];
}

export function readManifest(bytes: Uint8Array): Manifest {
  const manifest = readStored<Manifest>(bytes, "Footlight site", 1);
  const { folders, files } = manifest;
  const isFile = (file: Manifest["files"][number]) =>
    typeof file?.path === "string" && isStored(file) && isStored(file.fork ?? file);
  const hasFolders = Array.isArray(folders) && folders.every((it) => typeof it === "string");
  if (!hasFolders || !Array.isArray(files) || !files.every(isFile)) {
    throw new Error("it is damaged: its list of files is wrong");
  }
  return manifest as Manifest;
}

function isStored({ url, length }: Stored): boolean {
  return /^files\/\w+\.bin$/.test(url) && Number.isSafeInteger(length) && length >= 0;
}
