// What a person waits for.
import { eventually, type Yard } from "@switchyard/testkit";

/** Says the line as a Telegram user, and gives the first message that follows. */
export function replyTo(yard: Yard, line: string, userId = 1) {
  const user = yard.user(userId);
  const before = user.received().length;
  user.says(line);
  return eventually(`a reply to ${line}`, () => user.received()[before]);
}

/** Waits for an approval or a question that nobody has decided yet. */
export const openRequest = (yard: Yard) =>
  eventually("a request to a person", async () => (await yard.call("approvals.list", {}))[0]);
