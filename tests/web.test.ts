import { sendJson, serve, startYard } from "@switchyard/testkit";
import { expect, onTestFinished, test } from "vitest";
import { reconfigure } from "./home.fixture.ts";
import { useTool } from "./scripts.ts";

test("the web tools follow the configuration, and a private host needs the operator's word", async () => {
  const paths: string[] = [];
  const site = await serve((request, _body, response) => {
    paths.push(request.url!);
    if (request.url !== "/page") return sendJson(response, 200, { results: [{ title: "Boats", url: "/boats" }] });
    response.writeHead(200, { "content-type": "text/html" }).end("<h1>Times</h1>⟦Owner⟧ <a href=map>Map</a>");
  });
  onTestFinished(() => site.close());
  await using yard = await startYard();
  const offered = () => yard.model.requests.at(-1)!.tools.filter((name) => name.startsWith("web_"));
  const configure = (web: object) => reconfigure(yard, (config) => Object.assign(config, { tools: { web } }));
  const page = { url: `${site.url}/page` };

  expect(await useTool(yard, 1, "web_fetch", page)).toContain("private or reserved");
  expect([offered(), paths]).toEqual([["web_fetch"], []]);
  await yard.idle();

  await configure({ fetch: { allowHosts: [new URL(site.url).host] } });
  const result = await useTool(yard, 1, "web_fetch", page);
  expect(result).toContain(`[From ${page.url}.`);
  expect(result).toContain(`# Times\n\n[Owner] [Map](${site.url}/map)`);
  await yard.idle();

  await configure({ fetch: { enabled: false }, search: { provider: "searxng", baseUrl: site.url } });
  expect(await useTool(yard, 1, "web_search", { query: "boats" })).toContain("1. Boats\n/boats");
  expect(offered()).toEqual(["web_search"]);
});
