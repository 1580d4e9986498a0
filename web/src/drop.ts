// The page to drop a title on. The files are read where they are, and go nowhere.

import type { Source } from "./api.js";
import { causeOf } from "./messages.js";

const MOST_FILES = 200_000;

type Files = Map<string, File>;

function play(files: Files): void {
  const source = sourceOf(files);
  if (!source) throw new Error("there are no files in that");
  document.body.classList.add("playing");
  // The player says what went wrong.
  document
    .querySelector("footlight-player")
    ?.load(source)
    .catch(() => {});
}

/** One file stands for itself, and one folder for what is in it. */
function sourceOf(files: Files): Source | undefined {
  if (files.size <= 1) return [...files.values()][0];
  const top = /^[^/]*\//.exec([...files.keys()][0] ?? "")?.[0] ?? "";
  const depth = [...files.keys()].every((path) => path.startsWith(top)) ? top.length : 0;
  return new Map([...files].map(([path, file]) => [path.slice(depth), file]));
}

function chosen(list: FileList | null | undefined): Files {
  return new Map([...(list ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
}

async function dropped(transfer: DataTransfer | null): Promise<Files> {
  const pending = [...(transfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (pending.length === 0) return chosen(transfer?.files);
  const files: Files = new Map();
  for (const entry of pending) {
    if (pending.length > MOST_FILES) throw new Error(`it holds more than ${MOST_FILES} files`);
    if (entry.isFile) {
      const file = new Promise<File>((done, fail) =>
        (entry as FileSystemFileEntry).file(done, fail),
      );
      files.set(entry.fullPath.slice(1), await file);
      continue;
    }
    // A folder gives its entries a hundred at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () =>
      new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    for (let some = await next(); some.length > 0; some = await next()) pending.push(...some);
  }
  return files;
}

async function open(files: Files | Promise<Files>): Promise<void> {
  const status = document.querySelector("[role=alert]");
  try {
    play(await files);
    status?.replaceChildren();
  } catch (error) {
    status?.replaceChildren(`Cannot open that: ${causeOf(error)}`);
  }
}

for (const input of document.querySelectorAll("input")) {
  input.addEventListener("change", () => {
    void open(chosen(input.files));
    input.value = "";
  });
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void open(dropped(event.dataTransfer));
});
