// Serves the games of a plan to Playwright's browser.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";

/** Gives the server, and the origin at which it listens. */
export async function serveGames(plan) {
  async function serveFile(request, response) {
    const { pathname } = new URL(request.url, "http://localhost");
    try {
      const content = await readFile(
        join(pathname.startsWith("/three/") ? plan.three : plan.games, basename(pathname)),
      );
      response.setHeader("Content-Type", pathname.endsWith(".js") ? "text/javascript" : "text/html");
      response.end(content);
    } catch {
      response.writeHead(404).end();
    }
  }
  const server = createServer(serveFile).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}
