import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { builtCommand } from "@switchyard/testkit";
import { expect, test } from "vitest";

test("the console takes no value from a file of schemas, which would bring zod along", () => {
  const assets = join(dirname(builtCommand()), "console/assets");
  const scripts = readdirSync(assets).filter((name) => name.endsWith(".js"));

  expect(scripts).not.toEqual([]);
  expect(scripts.filter((name) => readFileSync(join(assets, name), "utf8").includes("ZodError"))).toEqual([]);
});
