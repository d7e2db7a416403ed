// The console's static files. They hold no secret, so they need no token.
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { FastifyInstance } from "fastify";

/** The build puts the console beside the folder of the chunk that this code is in. */
const FOLDER = new URL("../console/", import.meta.url);
const FILE_PATH = /^\/((?:assets\/)?[\w-][\w.-]*)$/;

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
};

export function consoleRoutes(app: FastifyInstance): void {
  app.get("/*", async ({ url, headers }, reply) => {
    const path = url.split("?")[0] ?? "";
    const name = FILE_PATH.exec(path)?.[1];
    const mediaType = MEDIA_TYPES[extname(path)];
    if (name && mediaType) {
      const bytes = await readFile(new URL(name, FOLDER)).catch(() => undefined);
      if (!bytes) return reply.code(404).send({ error: "There is no such file." });
      // An asset's name changes with its content.
      const caching = name.startsWith("assets/") ? "public, max-age=31536000, immutable" : "no-cache";
      return reply.type(mediaType).header("cache-control", caching).send(bytes);
    }

    // Every view has a URL of its own, and the page reads it.
    const isPage = !path.startsWith("/v1/") && (!extname(path) || headers.accept?.includes("text/html"));
    if (!isPage) return reply.code(404).send({ error: "There is nothing at this path." });
    const nonce = randomBytes(16).toString("base64");
    const page = await readFile(new URL("index.html", FOLDER), "utf8");
    return reply
      .type("text/html; charset=utf-8")
      .headers({
        "cache-control": "no-store",
        "content-security-policy": policy(nonce),
        "referrer-policy": "no-referrer",
      })
      .send(page.replaceAll("__CSP_NONCE__", nonce));
  });
}

function policy(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data: blob:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}
