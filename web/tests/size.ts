import { readdirSync, readFileSync } from "node:fs";

export const MOST_BYTES = 3_000_000;

/** Of all the player's files, each as `pack` makes it. */
export function playerSize(pack: (contents: Buffer) => Buffer): number {
  const sizes = readdirSync("dist/player").map(
    (name) => pack(readFileSync(`dist/player/${name}`)).length,
  );
  return sizes.reduce((sum, size) => sum + size);
}
