// A load balancer gives a platform's webhook to any node. It is passed to the one that holds the account, whose answer
// is the only acknowledgement.
import type { WebhookHandler } from "@switchyard/channels";
import type { Connection } from "@switchyard/protocol";
import { PeerCall, type Services } from "@switchyard/runtime";

type Request = Parameters<WebhookHandler>[0];
type Response = Awaited<ReturnType<WebhookHandler>>;
type HandlerAt = (path: string) => WebhookHandler | undefined;

interface Relayed {
  path: string;
  headers: Request["headers"];
  base64: string;
}

/** Only the holder checks a request's secret, so this bounds what a stranger can send through the database. */
const MAX_BYTES_UNDER_WAY = 4 * 1024 * 1024;
const OVERHEAD_BYTES = 16 * 1024;
const SEND_AGAIN: Response = { status: 503, body: { error: "No node is receiving for this account just now." } };

export function relayWebhooks({ store: { cluster }, config }: Services, ownHandlerAt: HandlerAt): HandlerAt {
  if (!cluster) return ownHandlerAt;
  const relay = new PeerCall(
    cluster,
    "webhook",
    ({ path, headers, base64 }: Relayed) =>
      ownHandlerAt(path)?.({ headers, body: Buffer.from(base64, "base64") }) ?? SEND_AGAIN,
  );
  let bytesUnderWay = 0;

  const passOn = async (path: string, account: Connection, { headers, body }: Request): Promise<Response> => {
    const holders = cluster
      .nodes()
      .filter(({ report }) =>
        report.accounts.some(
          ({ channel, accountId }) => channel === account.channel && accountId === account.accountId,
        ),
      );
    const holder = holders.find(({ id }) => id !== cluster.nodeId);
    const bytes = body.length + OVERHEAD_BYTES;
    if (!holder || bytesUnderWay + bytes > MAX_BYTES_UNDER_WAY) return SEND_AGAIN;
    bytesUnderWay += bytes;
    try {
      return await relay.ask(holder.id, { path, headers, base64: body.toString("base64") });
    } finally {
      bytesUnderWay -= bytes;
    }
  };

  return (path) => {
    const account = config().accounts.find(({ connection }) => webhookPathOf(connection) === path)?.connection;
    return ownHandlerAt(path) ?? (account && ((request) => passOn(path, account, request)));
  };
}

function webhookPathOf(connection: Connection): string | undefined {
  if (connection.channel === "telegram") return connection.webhook?.path;
  return connection.channel === "slack" && connection.events.mode === "http" ? connection.events.path : undefined;
}
