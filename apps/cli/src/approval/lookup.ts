import type { Approval } from "@switchyard/protocol";
import type { Client } from "../client.ts";
import { CommandError } from "../exit.ts";
import { commandLine } from "../invocation.ts";

export async function findApproval(client: Client, id: number): Promise<Approval> {
  const [found] = await client.call("approvals.list", { all: true, before: id + 1, limit: 1 });
  if (found?.id === id) return found;
  throw new CommandError(`There is no request ${id}. To see them: ${commandLine("approvals", "list", "--all")}`);
}
