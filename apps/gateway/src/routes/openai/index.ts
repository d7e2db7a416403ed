// The part of OpenAI's API that lets any of its clients talk to an agent.
import type { Lines } from "@switchyard/runtime";
import type { FastifyInstance } from "fastify";
import type { AdminApi, Caller } from "../../admin/api.ts";
import { ApiError, asApiError, MAX_BODY_BYTES } from "./errors.ts";
import { agentOfModel, describeModel, modelIds } from "./models.ts";

export function openAiRoutes(app: FastifyInstance, api: AdminApi, lines: Lines): void {
  const created = Math.floor(Date.now() / 1000);

  app.register(async (routes) => {
    routes.decorateRequest("caller");
    // This hook runs before the body is read, so a stranger cannot make us hold one.
    routes.addHook("onRequest", async (request) => {
      const caller = await api.authenticate(request.raw);
      if (request.method === "POST" && caller.role !== "admin") {
        throw new ApiError(403, "forbidden", "The read-only token cannot talk to an agent. Use the admin token.");
      }
      request.setDecorator("caller", caller);
    });

    // Whatever the label: `curl -d` calls its JSON a form.
    routes.removeAllContentTypeParsers();
    routes.addContentTypeParser("*", { parseAs: "string" }, (_request, body, done) => done(null, body));

    routes.setErrorHandler((error, _request, reply) => {
      const { status, body } = asApiError(error);
      if (status === 401) reply.header("www-authenticate", "Bearer");
      // OpenAI's clients repeat a 5xx by themselves, which would repeat all that the run's tools did.
      if (status >= 500) reply.header("x-should-retry", "false");
      return reply.code(status).send(body);
    });

    routes.get("/v1/models", async (request) => {
      const ids = await modelIds(api, request.getDecorator<Caller>("caller"));
      return { object: "list", data: ids.map((id) => describeModel(id, created)) };
    });

    routes.get<{ Params: { "*": string } }>("/v1/models/*", async (request) => {
      const caller = request.getDecorator<Caller>("caller");
      const id = request.params["*"];
      await agentOfModel(api, caller, id);
      return describeModel(id, created);
    });

    routes.post<{ Body: string | undefined }>(
      "/v1/chat/completions",
      { bodyLimit: MAX_BODY_BYTES },
      async (request, reply) => {
        const { complete } = await import("./completions.ts");
        await complete({ api, lines, caller: request.getDecorator<Caller>("caller") }, request.body ?? "", reply);
        return reply;
      },
    );
  });
}
