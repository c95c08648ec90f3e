import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { messageOf } from "../failure.ts";
import type { Route } from "./api.ts";
import { Refusal, requireLocalHost, requireOwnPage } from "./guards.ts";

const SITE = fileURLToPath(new URL("../site", import.meta.url));

/** Tells the page that the routes exist. A static copy lacks it, and so never asks for them. */
const LOCAL_MARK = '<meta name="borescope-local">';

/** Serves the built page, and `routes` under /api/. */
export function localServer(routes: Map<string, Route>): Server {
  // `dev` looks files up on each request, so that a rebuilt page needs no restart.
  const serveFile = sirv(SITE, { dev: true, etag: true, extensions: [] });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    requireLocalHost(request);
    response.setHeader("X-Content-Type-Options", "nosniff");
    const [path = ""] = (request.url ?? "").split("?");

    if (path.startsWith("/api/")) {
      requireOwnPage(request);
      const route = routes.get(`${request.method} ${path}`);
      if (!route) throw new Refusal(404, "There is no such route.");
      const abandoned = new AbortController();
      response.on("close", () => abandoned.abort());
      sendJson(response, 200, await route(request, abandoned.signal));
    } else if (request.method !== "GET" && request.method !== "HEAD") {
      throw new Refusal(405, "The site's files can only be read.");
    } else if (path === "/" || path === "/index.html") {
      const page = await readFile(join(SITE, "index.html"), "utf8");
      send(response, 200, "text/html", page.replace("</head>", `${LOCAL_MARK}</head>`));
    } else {
      serveFile(request, response);
    }
  }

  return createServer((request, response) => {
    answer(request, response).catch((thrown) => {
      const status = thrown instanceof Refusal ? thrown.status : 500;
      sendJson(response, status, { error: { message: messageOf(thrown) } });
    });
  });
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  send(response, status, "application/json", JSON.stringify(value));
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store" };
  response.writeHead(status, headers).end(body);
}
