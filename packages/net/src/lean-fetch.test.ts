import { gate, type Handler, serve } from "@switchyard/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { leanFetch } from "./lean-fetch.ts";

async function site(handle: Handler) {
  const server = await serve(handle);
  onTestFinished(() => server.close());
  return server.url;
}

// Both are held to the same expectations, so that they stay alike.
describe.each([
  ["fetch", fetch],
  ["leanFetch", leanFetch],
])("%s", (_name, send) => {
  const post = (url: string, init: RequestInit = {}) => send(url, { method: "POST", body: '"é⟦"', ...init });

  test.each([{ "X-Key": "k" }, new Headers({ "X-Key": "k" })])("posts, and reads any status", async (headers) => {
    const url = await site((request, body, response) => {
      const echo = [request.headers["x-key"], request.headers["content-length"], JSON.parse(body.toString())];
      response.writeHead(429, { "retry-after": "3" }).end(`\uFEFF${JSON.stringify(echo)}`);
    });
    const response = await post(url, { headers });

    expect([response.ok, response.status, response.headers.get("retry-after")]).toEqual([false, 429, "3"]);
    expect(await response.json()).toEqual(["k", "7", "é⟦"]);
  });

  test("follows a redirect, and delivers the body there once", async () => {
    const delivered: string[] = [];
    const url = await site(({ url: path }, body, response) => {
      if (path === "/new") delivered.push(body.toString());
      response.writeHead(path === "/new" ? 200 : 308, { location: "/new" }).end("done");
    });

    expect(await (await post(url)).text()).toBe("done");
    expect(delivered).toEqual(['"é⟦"']);
  });

  test("a refused connection and a cut body are TypeErrors with a cause", async () => {
    const closed = await serve(() => {});
    await closed.close();
    await expect(post(closed.url)).rejects.toMatchObject({ name: "TypeError", cause: { code: "ECONNREFUSED" } });

    const answered = gate();
    const url = await site(async (_request, _body, response) => {
      response.write("half");
      await answered.opened;
      response.destroy();
    });
    const response = await post(url);
    answered.open();
    await expect(response.text()).rejects.toMatchObject({ name: "TypeError", cause: expect.any(Error) });
  });

  test("an abort hangs up, and rejects with its reason, before the response and within it", async () => {
    for (const hasBegun of [false, true]) {
      const abort = new AbortController();
      const reason = new Error("enough");
      const hungUp = gate();
      const url = await site((_request, _body, response) => {
        response.on("close", hungUp.open);
        if (hasBegun) response.write("half");
        else abort.abort(reason);
      });
      const text = post(url, { signal: abort.signal }).then((response) => {
        const reading = response.text();
        abort.abort(reason);
        return reading;
      });

      await expect(text).rejects.toBe(reason);
      await hungUp.opened;
    }
  });
});
