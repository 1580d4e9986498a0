// The element: its methods and events, its controls, and how it gets on with its page.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, Player } from "./player.js";
import { scene } from "./scene.js";

const [RED, WHITE] = ["#ff0000", "#ffffff"];

scene("a script loads a title, runs Lingo, and hears of it", async (scene) => {
  scene.build("desk");
  const player = await scene.embed("<footlight-player autoplay></footlight-player>");
  await assert.rejects(player.run("nothing"), /no title is loaded/);
  const [first, second] = await player.use(async (player) => {
    const options = { parameters: new Map([["sw1", "é & 1"]]), date: new Date(1999, 11, 31) };
    const loads = [player.load("missing.dir"), player.load("desk.dir", options)];
    return (await Promise.allSettled(loads)).map((it) =>
      "reason" in it ? it.reason.name : "loaded",
    );
  });
  assert.deepEqual([first, second], ["AbortError", "loaded"]);
  await player.playFor(0.1);
  await player.run('put externalParamValue("sw1"), (the systemDate).year, the runMode');
  await eventually(() => player.heard("print"), ['-- "é & 1" 1999 "Plugin"']);
  await assert.rejects(player.run("noSuchHandler"), /Handler not defined/);
  await assert.rejects(player.value("noSuchFunction()"), /Handler not defined/);
  await player.use((player) => player.pause());
  await player.run("sprite(1).locH = 200\nupdateStage");
  await eventually(() => player.colourAt(210, 30), RED);
  await player.use((player) => player.run("quit").catch(() => {}));
  await player.says("The title has ended.");
  assert.deepEqual(await player.heard("quit"), [null]);
  await player.press("Restart");
  await eventually(() => player.colourAt(30, 30), RED);
});

scene("the page keeps answering while a movie sits in an endless repeat", async (scene) => {
  scene.build("desk");
  const player = await scene.play("desk.dir", "controls");
  await player.use((player) => {
    void player.run("gTurns = 0\nrepeat while not the mouseDown\ngTurns = gTurns + 1\nend repeat");
    void player.run("nothing");
  });
  await player.playFor(0.5);
  const { frames } = await player.use((player) => player.report());
  await scene.page.evaluate(() => new Promise(requestAnimationFrame));
  await player.press("Mute");
  assert.equal(await player.use((player) => player.muted), true);
  await player.playFor(0.5);
  assert.equal((await player.use((player) => player.report())).frames, frames);
  await player.click(300, 200);
  await eventually(
    async () => (await player.use((player) => player.report())).frames > frames,
    true,
  );
});

scene("two players on a page do not disturb each other", async (scene) => {
  scene.build("desk");
  const one = await scene.embed('<footlight-player src="desk.dir"></footlight-player>'.repeat(2));
  const other = new Player(scene.page, 1);
  await one.start();
  await other.start();
  await one.use((player) => void player.run("repeat while 1\nend repeat").catch(() => {}));
  await other.click(30, 30);
  await scene.page.keyboard.type("hi");
  await other.until('gClicks && member("entry").text', '"1 hi"');
  assert.equal(await one.value('gClicks && member("entry").text'), '"0 "');
  await one.use((player) => player.remove());
  await eventually(() => scene.page.workers().length, 1);
  await one.until("gClicks");
});

scene("a title's text is never taken for HTML or code", async (scene) => {
  const markup = "<img src=x onerror=document.title=1>";
  scene.build("desk");
  const player = await scene.play("desk.dir");
  await player.run(`alert "${markup}"\nexternalEvent("document.title=2")`);
  await player.run('gotoNetPage("javascript:document.title=3")');
  await player.says(markup);
  await player.says("The title links to javascript:");
  assert.deepEqual(await player.heard("externalevent"), ["document.title=2"]);
  await player.use((player, name) => player.load(new File(["x"], name)).catch(() => {}), markup);
  await player.says(`Cannot play ${markup}`);
  assert.equal(await scene.page.locator("img").count(), 0);
  assert.equal(await scene.page.title(), "");
});

scene("a hidden tab pauses, and comes back without a burst", async (scene) => {
  scene.build("desk");
  const player = await scene.play("desk.dir");
  // A headless browser hides no tab by itself.
  const hide = (hidden: boolean) =>
    player.use(async (player, value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return (await player.report()).time_ms;
    }, hidden);
  const before = await hide(true);
  await sleep(1500);
  assert.equal(await player.time(), before / 1000);
  assert((await hide(false)) - before < 750);
  await player.playFor(0.1);
});

scene("the controls save a state, rewind and fill the screen", async (scene) => {
  scene.build("desk");
  const player = await scene.play("desk.dir", "controls");
  await player.playFor(0.5);
  await player.choose("Save state");
  await player.element.getByText("The state is saved.").click();
  await player.click(30, 30);
  await eventually(() => player.colourAt(30, 30), WHITE);

  await player.element.getByRole("slider").fill("0.2");
  await eventually(() => player.colourAt(30, 30), RED);
  assert.equal(await player.use((player) => player.paused), true);
  await player.use((player) => player.seek(1000));
  assert.equal(await player.value("gClicks"), "1");
  await player.choose("Load state");
  await player.until("gClicks", "0");

  await player.press("Play");
  await player.press("Full screen");
  await eventually(() => player.use((player) => player.matches(":fullscreen")), true);
  await eventually(async () => ((await player.place(320, 0, [320, 240]))[0] ?? 0) > 800, true);
  await player.click(30, 30, [320, 240]);
  await player.until("the clickLoc", "point(30, 30)");
  await player.press("More");
  await scene.screenshot("controls");
});

scene("a window is shown, and takes its own clicks", async (scene) => {
  scene.build("desk");
  scene.build("desk", "other.dir");
  const player = await scene.play("desk.dir", "width=800 height=600 scale=none");
  await player.run(`w = window("other")
    w.rect = (the stage).rect + rect(-100, 100, -100, 100)
    open w`);
  await eventually(() => player.colourAt(40, 135), RED);
  await player.click(40, 135);
  await eventually(() => player.colourAt(220, 135), RED);
  assert.equal(await player.value("sprite(1).locH"), "20");
  await scene.screenshot("window");
});

scene(
  "a finger clicks, and brings up a keyboard for a field",
  async (scene) => {
    scene.build("desk");
    const player = await scene.play("desk.dir", "controls");
    const tap = async (x: number, y: number) =>
      scene.page.touchscreen.tap(...(await player.place(x, y)));
    const mode = () => player.element.locator("textarea:focus").getAttribute("inputmode");
    await tap(30, 30);
    await player.until("gClicks");
    assert.equal(await mode(), "none");

    await tap(60, 128);
    assert.equal(await mode(), "text");
    // Such a keyboard sends no keys, and changes its mind about a word.
    const browser = await scene.page.context().newCDPSession(scene.page);
    await browser.send("Input.imeSetComposition", {
      text: "cafe",
      selectionStart: 4,
      selectionEnd: 4,
    });
    await scene.page.keyboard.insertText("café");
    await player.until('member("entry").text', '"café"');

    const fingers = await Promise.all([250, 280].map((x) => player.place(x, 200)));
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await player.until("gRightClicks");
    await player.press("Keyboard");
    await player.press("Space");
    await player.until('member("entry").text', '"café "');
    await scene.screenshot("touch");
  },
  { hasTouch: true },
);

scene("the polyfill takes what a page's script writes, with its parameters", async (scene) => {
  scene.build("desk", "media/desk.dcr");
  scene.write(
    "old.html",
    `<script src="dist/player/polyfill.js"></script>
    <object data="other.swf" type="application/x-shockwave-flash"></object>
    <script>
      if (navigator.mimeTypes["application/x-director"].enabledPlugin) {
        document.write('<EMBED NAME=game SRC="media/desk.dcr?level=2" SW1="a&b" swStretchStyle=meet WIDTH=640 HEIGHT=480>');
      }
      document.addEventListener("externalevent", (event) => (document.title = event.detail));
    </script>`,
  );
  const player = await scene.visit("old.html");
  await player.start();
  await player.run('externalEvent(externalParamValue("sw1"))');
  await eventually(() => scene.page.title(), "a&b");
  await player.click(30, 30, [320, 240]);
  await player.until("gClicks");
  assert.equal((await player.element.locator("canvas").boundingBox())?.width, 640);
  assert.equal(await scene.page.locator("object").count(), 1);
});
