// One script tag that makes an old page's Shockwave `<object>` and `<embed>` play.

import { define } from "./element.js";

const MIME_TYPE = "application/x-director";
const SHOCKWAVE = /x-director|166b1bca-3f9c-11cf|233c1507-6a77-46a4/i;
const KEPT_ATTRIBUTES = ["id", "name", "class", "style", "title", "width", "height"];
/** By `swStretchStyle`. Without it the plug-in does not scale. */
const SCALES = new Map([
  ["meet", "fit"],
  ["fill", "fill"],
]);

const script = document.currentScript as HTMLScriptElement;

/** An `<object>` and the `<embed>` in it are one movie, told to two kinds of browser. */
function replace(outer: Element): void {
  const tags = [outer, ...outer.querySelectorAll("embed")];
  const parameters = parametersOf(outer, tags);
  const given = (name: string) => parameters.get(name)?.[1].trim();
  const source = given("src") || outer.getAttribute("data")?.trim();
  const kinds = tags.flatMap((tag) => [tag.getAttribute("type"), tag.getAttribute("classid")]);
  if (!source || !(SHOCKWAVE.test(kinds.join()) || /\.(dcr|dir|dxr)($|[?#])/i.test(source))) return;

  const player = document.createElement("footlight-player");
  const set = (name: string, value?: string | null) => value && player.setAttribute(name, value);
  for (const name of KEPT_ATTRIBUTES) set(name, outer.getAttribute(name) ?? given(name));
  const colour = given("bgcolor")?.replace(/^(?=[\da-f]{6}$)/i, "#");
  if (colour) player.style.backgroundColor = colour;
  set("scale", SCALES.get(given("swstretchstyle")?.toLowerCase() ?? "") ?? "none");
  set("parameters", String(new URLSearchParams([...parameters.values()])));
  set("run-mode", "Plugin");
  set("autoplay", script.dataset.autoplay);
  set("root", script.dataset.root ?? rootFor(source));
  set("src", source);
  outer.replaceWith(player);
}

/** By their names in lower case. The first of a name counts. */
function parametersOf(outer: Element, tags: Element[]): Map<string, [string, string]> {
  const pairs = [...outer.querySelectorAll("param")].map((tag) => ({
    name: tag.getAttribute("name") ?? "",
    value: tag.getAttribute("value") ?? "",
  }));
  pairs.push(...tags.flatMap((tag) => (tag.localName === "embed" ? [...tag.attributes] : [])));
  const parameters = new Map<string, [string, string]>();
  for (const { name, value } of pairs) {
    if (name && !parameters.has(name.toLowerCase()))
      parameters.set(name.toLowerCase(), [name, value]);
  }
  return parameters;
}

/** A movie below its page may read all that is below the page. Any other has its own folder. */
function rootFor(source: string): string | undefined {
  try {
    const folder = new URL(".", document.baseURI).href;
    return new URL(source, document.baseURI).href.startsWith(folder) ? folder : undefined;
  } catch {
    // The player will say what is wrong with the address.
    return undefined;
  }
}

function replaceAll(): void {
  for (const tag of document.querySelectorAll("object, embed")) {
    if (tag.isConnected) replace(tag);
  }
}

/** Many pages write their `<embed>` only if they find the plug-in. */
function announcePlugin(): void {
  const description = "Adobe Shockwave for Director Netscape plug-in, version 10.4";
  const plugin = { name: "Shockwave for Director", filename: "np32dsw.dll", description };
  const type = { type: MIME_TYPE, suffixes: "dir,dxr,dcr", description, enabledPlugin: plugin };
  Object.assign(plugin, { 0: type, length: 1, [MIME_TYPE]: type });
  extend("plugins", plugin, (it) => it.name);
  extend("mimeTypes", type, (it) => it.type);
}

function extend<T>(name: "plugins" | "mimeTypes", extra: T, nameOf: (item: T) => string): void {
  const items = [...(navigator[name] as unknown as T[]), extra];
  const named = Object.fromEntries(items.map((item) => [nameOf(item), item]));
  const value = Object.assign(items, named, {
    item: (at: number) => items[at] ?? null,
    namedItem: (name: string) => named[name] ?? null,
    refresh() {},
  });
  Object.defineProperty(navigator, name, { value, configurable: true });
}

/** Until the page is parsed, an `<object>` may still be without its `<param>`s. */
function watch(): void {
  replaceAll();
  new MutationObserver(replaceAll).observe(document, { childList: true, subtree: true });
}

define(script.src);
announcePlugin();
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watch);
else watch();
