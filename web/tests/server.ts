// A plain file server on loopback: no special headers, and letter case counts.

import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".htm": "text/html",
  ".html": "text/html",
  ".js": "text/javascript",
};
/** Nothing is served from the top, so that no absolute path can work by luck. */
const FOLDER = "/some where/";

export class Server {
  /** The path of each request, from the folder. */
  readonly requests: string[] = [];
  /** Answers to give in place of files. `serve` gives the file after all. */
  readonly special = new Map<string, (response: ServerResponse, serve: () => void) => void>();
  readonly #server = createServer((request, response) => {
    const whole = decodeURIComponent(new URL(request.url ?? "", "http://host").pathname);
    const path = whole.startsWith(FOLDER) ? whole.slice(FOLDER.length) : whole;
    const serve = () => void this.#serve(path, response);
    this.requests.push(request.method === "GET" ? path : `${request.method} ${path}`);
    if (path === whole) response.writeHead(404).end();
    else (this.special.get(path) ?? serve)(response, serve);
  });

  constructor(private readonly root: string) {}

  async start(): Promise<string> {
    await new Promise<void>((resolve) => this.#server.listen(0, "127.0.0.1", resolve));
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${encodeURI(FOLDER)}`;
  }

  stop(): void {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  async #serve(path: string, response: ServerResponse): Promise<void> {
    const file = join(this.root, path.replace(/\/$/, "/index.html"));
    const contents = await readFile(file).catch(() => undefined);
    response.statusCode = contents ? 200 : 404;
    response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream");
    response.end(contents);
  }
}
