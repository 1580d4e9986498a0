// What each test has to itself: a folder, a server for it, and a browser's page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, type TestContext, test } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { Player } from "./player.js";
import { Server } from "./server.js";

export const REPOSITORY = resolve("..");
export const CORPUS = process.env.FOOTLIGHT_CORPUS ?? resolve("../../shared/corpus");
const PROGRAMS = process.env.FOOTLIGHT_PROGRAMS ?? join(REPOSITORY, "target/debug");
const SCREENSHOTS = join(REPOSITORY, "target/tmp/web");
const FLAGS = [
  "--autoplay-policy=document-user-activation-required",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
];

let launched: Promise<Browser> | undefined;
after(async () => (await launched)?.close());

export function browser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => fs.existsSync(place));
  assert(executablePath, "Chromium is needed: install it, or set CHROMIUM to its path");
  launched ??= chromium.launch({ executablePath, args: FLAGS });
  return launched;
}

export class Scene {
  constructor(
    readonly folder: string,
    readonly server: Server,
    readonly url: string,
    readonly page: Page,
    readonly test: TestContext,
  ) {}

  write(path: string, contents: string | Uint8Array): void {
    fs.mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    fs.writeFileSync(join(this.folder, path), contents);
  }

  read(path: string): Buffer {
    return fs.readFileSync(resolve(this.folder, path));
  }

  /** Builds one of `tests/movies`, or a movie of the repository's. */
  build(source: string, path = `${source}.dir`): void {
    const from = source.includes("/")
      ? join(REPOSITORY, source)
      : resolve(`tests/movies/${source}.toml`);
    fs.mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    this.#run("footlight-author", [from, "-o", path]);
  }

  footlight(...values: string[]): void {
    this.#run("footlight", values);
  }

  /** Opens the site that `footlight web` makes of a title. */
  async visitSite(title: string, ...options: string[]): Promise<Player> {
    this.footlight("web", title, "-o", "site", "--player", "dist/player", ...options);
    return this.visit("site/");
  }

  /** Opens a page that imports the module. */
  embed(body: string): Promise<Player> {
    const script = '<script type="module" src="dist/player/footlight.js"></script>';
    this.write("page.html", `<!doctype html><link rel="icon" href="data:,">${script}${body}`);
    return this.visit("page.html");
  }

  /** A page with one player, in which the movie is playing. */
  async play(src: string, attributes = ""): Promise<Player> {
    const player = await this.embed(
      `<footlight-player src="${src}" ${attributes}></footlight-player>`,
    );
    await player.start();
    return player;
  }

  async visit(path: string): Promise<Player> {
    await this.page.goto(this.url + path);
    return new Player(this.page, 0);
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  }

  #run(program: string, values: string[]): void {
    const env = { ...process.env, XDG_DATA_HOME: join(this.folder, ".data") };
    execFileSync(join(PROGRAMS, program), values, { cwd: this.folder, env, stdio: "pipe" });
  }
}

interface Needs extends BrowserContextOptions {
  corpus?: boolean;
}

/** The test also fails if the page throws, or asks for anything that is not on this computer. */
export function scene(name: string, play: (scene: Scene) => Promise<void>, needs: Needs = {}) {
  const { corpus, ...options } = needs;
  const lacksCorpus = corpus && !fs.existsSync(CORPUS) && !process.env.FOOTLIGHT_REQUIRE_CORPUS;
  test(name, { skip: lacksCorpus && "there is no corpus", timeout: 180_000 }, async (test) => {
    const folder = fs.mkdtempSync(join(tmpdir(), "footlight-"));
    fs.symlinkSync(resolve("dist"), join(folder, "dist"));
    const server = new Server(folder);
    const context = await (await browser()).newContext({
      viewport: { width: 900, height: 700 },
      ...options,
    });
    test.after(async () => {
      await context.close();
      server.stop();
      fs.rmSync(folder, { recursive: true });
    });
    const faults: string[] = [];
    await context.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => {
      faults.push(`a request for ${route.request().url()}`);
      return route.abort();
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(String(error)));
    await page.addInitScript(Player.listen);
    await play(new Scene(folder, server, await server.start(), page, test));
    assert.deepEqual(faults, []);
  });
}
