// Gateways on one database, and how a test tells which of them does what.
import {
  eventually,
  queryPostgres,
  type SeenRequest,
  startYard,
  type Yard,
  type YardOptions,
} from "@switchyard/testkit";

const keyOf = (index: number) => `stub-key-of-node-${index}`;

export async function startCluster(size: number, options: YardOptions) {
  const yard = await startYard({ store: "postgres", ...options, start: false });
  const nodes = [yard];
  const query = <Row extends object>(text: string) => queryPostgres<Row>(yard.storeUrl!, text);
  const members = () =>
    query<{ pid: number; accounts: number }>(
      "select (report::json->>'pid')::int as pid, json_array_length(report::json->'accounts') as accounts from nodes",
    );
  try {
    while (nodes.length < size) nodes.push(await yard.addNode({ start: false }));
    for (const [index, node] of nodes.entries()) {
      node.configure((config) => (config.models.providers.stub.apiKey = keyOf(index)));
    }
    await Promise.all(nodes.map((node) => node.start()));
  } catch (error) {
    await yard[Symbol.asyncDispose]();
    throw error;
  }
  return {
    yard,
    nodes,
    query,
    /** Each node has a key of its own for the model. */
    askerOf: ({ apiKey }: SeenRequest) => nodes.find((_, index) => keyOf(index) === apiKey)!,
    /** Of the account. Every node must be running. */
    holder: () =>
      eventually("one node to hold the account", async () => {
        const holders = (await members()).filter(({ accounts }) => accounts > 0);
        return holders.length === 1 && nodes.find((node) => node.gateway.pid === holders[0]!.pid);
      }),
    hasMember: async (node: Yard) => (await members()).some(({ pid }) => pid === node.gateway.pid),
    [Symbol.asyncDispose]: () => yard[Symbol.asyncDispose](),
  };
}

export const statusOf = async (node: Yard, path: string) => (await fetch(node.gateway.url + path)).status;

const MARK = "↻ ";
/** Follows a repeat that is itself in doubt. */
const isNotice = (text: string) => text.startsWith("My last message may not have reached you");

export const answersTo = (yard: Yard, userId: number) =>
  yard
    .user(userId)
    .received()
    .filter((text) => !isNotice(text));

/** People who keep two numbered messages unanswered each, so that there is always an order to keep. */
export function startTraffic(yard: Yard, userIds: number[]) {
  const chats = userIds.map((id) => ({ id, expected: [] as string[] }));
  const firstCopies = (id: number) => [...new Set(answersTo(yard, id).map((text) => text.replace(MARK, "")))];
  const timer = setInterval(() => {
    for (const { id, expected } of chats.filter((chat) => chat.expected.length - firstCopies(chat.id).length < 2)) {
      const text = `${id}-${expected.length}`;
      expected.push(`re: ${text}`);
      yard.user(id).says(text);
    }
  }, 700);
  const stop = () => clearInterval(timer);
  return {
    stop,
    /** Waits until each has the answer to a message that is not yet written. */
    async flows() {
      const counts = chats.map(({ expected }) => expected.length);
      await eventually("every chat to go on", () => chats.every(({ id }, at) => firstCopies(id).length > counts[at]!));
    },
    /** For each chat, what it should have got and what it did. */
    outcome: () =>
      chats.map(({ id, expected }) => ({
        expected,
        firstCopies: firstCopies(id),
        unmarked: answersTo(yard, id).filter((text) => !text.startsWith(MARK)),
      })),
    [Symbol.asyncDispose]: async () => stop(),
  };
}
