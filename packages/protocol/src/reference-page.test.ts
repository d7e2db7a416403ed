import { expect, test } from "vitest";
import { renderReferencePage } from "./reference-page.ts";

test("docs/protocol.md is up to date; renew it with `npx vitest run packages/protocol --update`", async () => {
  await expect(renderReferencePage()).toMatchFileSnapshot("../../../docs/protocol.md");
});
