import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { MOST_BYTES, playerSize } from "./size.js";

test("the player is under 3 MB compressed, fonts included", () => {
  const size = playerSize(gzipSync);
  assert(size < MOST_BYTES, `it is ${size} bytes`);
});
