import { expect, test } from "vitest";
import { nodePaths } from "./system-mounts.ts";

test.each([
  ["/usr/local/bin/node", []],
  ["/home/user/.nvm/v24/bin/node", ["/home/user/.nvm/v24/bin", "/home/user/.nvm/v24/lib"]],
  ["/home/user/bin/node", ["/home/user/bin/node"]],
  ["/home/user/.local/bin/node", ["/home/user/.local/bin/node"]],
  ["/home/user/Downloads/x/node", ["/home/user/Downloads/x/node"]],
])("the Node at %s comes without its user's files", (program, mounted) => {
  expect(nodePaths(program, "/home/user")).toEqual(mounted);
});
