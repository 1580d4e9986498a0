/** Reads a JSON file that has a `format` and a `version`. The rest is the caller's to check. */
export function readStored<T>(bytes: Uint8Array, format: string, newest: number): Partial<T> {
  let contents: { format?: unknown; version?: unknown } | null;
  try {
    contents = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Error(`it is damaged, or is not a file of the kind "${format}"`);
  }
  if (contents?.format !== format || typeof contents.version !== "number") {
    throw new Error(`it is not a file of the kind "${format}"`);
  }
  if (contents.version > newest) {
    throw new Error(`it is from a newer Footlight (format ${contents.version})`);
  }
  return contents as Partial<T>;
}
