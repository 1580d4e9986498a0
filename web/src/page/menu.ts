// What the items of the player's menu do. Each says how it went.

import type { FootlightPlayer } from "../element.js";
import { causeOf } from "../messages.js";
import type { Actions } from "./controls.js";
import { askForFile, offerFile } from "./dom.js";
import type { Playback } from "./playback.js";

export interface Owner {
  title(): NonNullable<Playback["title"]>;
  restart(): void;
  notify(text: string): void;
}

export function menuOf(player: FootlightPlayer, owner: Owner): Actions["menu"] {
  const attempt = async (deed: string, act: () => Promise<unknown>, success?: string) => {
    try {
      await act();
      if (success) owner.notify(success);
    } catch (error) {
      owner.notify(`Cannot ${deed}: ${causeOf(error)}`);
    }
  };
  const withFile = (use: (file: File) => Promise<void>, success?: string) => () =>
    askForFile((file) => attempt(`use ${file.name}`, () => use(file), success));
  const offer = (ending: string, contents: BlobPart) =>
    offerFile(owner.title().name + ending, new Blob([contents]));

  const keep = async () => owner.title().storage.keepState(await player.saveState());
  const restore = async () => {
    const state = await owner.title().storage.keptState();
    if (!state) throw new Error("none has been saved");
    await player.loadState(state);
  };
  const exportState = async () => offer(".state", await player.saveState());
  const exportSaves = async () => offer(".saves.json", await player.exportSaves());
  const imported = 'The saves are imported. The title finds them after "Restart".';
  return [
    ["Save state", () => attempt("save the state", keep, "The state is saved.")],
    ["Load state", () => attempt("load a state", restore)],
    ["Export state", () => attempt("export the state", exportState)],
    ["Import state…", withFile((file) => player.loadState(file))],
    ["Export saves", () => attempt("export the saves", exportSaves)],
    ["Import saves…", withFile((file) => player.importSaves(file), imported)],
    ["Restart", owner.restart],
  ];
}
