import { join } from "node:path";
import type { Player } from "./player.js";
import { CORPUS, type Scene } from "./scene.js";

export const JUNKBOT = join(CORPUS, "games/junkbot/junkbot2_13g_asp.dcr");
export const JUNKBOT_SIZE: [number, number] = [650, 420];

/** Clicks through the loader, the menus and the boss's memo. */
export async function enterFirstLevel(scene: Scene, player: Player): Promise<void> {
  await player.start();
  const clicks = [
    [8, 553, 380],
    [1, 195, 170],
    [3, 232, 352],
    [1, 200, 98],
  ] as const;
  for (const [seconds, x, y] of clicks) {
    await player.playFor(seconds);
    await player.click(x, y, JUNKBOT_SIZE);
  }
  await player.playFor(4);
  await scene.screenshot("junkbot-level");
}
