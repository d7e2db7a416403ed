// The platforms' webhooks. Their paths come and go with the accounts, and each checks a secret of its own.
import type { WebhookHandler } from "@switchyard/channels";
import type { Logger } from "@switchyard/protocol";
import type { FastifyInstance } from "fastify";

export function webhookRoutes(
  app: FastifyInstance,
  handlerAt: (path: string) => WebhookHandler | undefined,
  log: Logger,
): void {
  // A signature covers the bytes as they came.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  app.post<{ Body: Buffer | undefined }>("/*", async ({ url, headers, body = Buffer.alloc(0) }, reply) => {
    const handler = handlerAt(url.split("?")[0] ?? "");
    if (!handler) return reply.code(404).send({ error: "No account is receiving at this path." });
    try {
      const response = await handler({ headers, body });
      return reply.code(response.status).send(response.body);
    } catch (error) {
      log.error({ err: error }, "A webhook could not be stored, so the platform is asked to send it again");
      return reply.code(503).send();
    }
  });
}
