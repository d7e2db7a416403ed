// Opens the gateway's port, and puts every feature's methods behind it.
import { HookReceiver, type Mailbox, orchestrationMethods } from "@switchyard/orchestration";
import { type Change, type Runtime, recordChange, type Services } from "@switchyard/runtime";
import { Credentials } from "./admin/credentials.ts";
import { Dispatcher } from "./admin/dispatcher.ts";
import { shareCodes } from "./admin/shared-codes.ts";
import { AdminSocket } from "./admin/socket.ts";
import type { EventBus } from "./event-bus.ts";
import { configFeature } from "./features/config/index.ts";
import { doctorFeature } from "./features/doctor.ts";
import { nodesFeature } from "./features/nodes.ts";
import { operationFeature } from "./features/operation.ts";
import { listenHttp } from "./http.ts";
import type { LogBuffer } from "./log-buffer.ts";
import { countEvents } from "./metrics/events.ts";
import { relayWebhooks } from "./routes/webhook-relay.ts";
import type { Settings } from "./settings.ts";
import { isReady } from "./status.ts";

export interface Parts {
  home: string;
  env: NodeJS.ProcessEnv;
  version: string;
  settings: Settings;
  services: Services;
  runtime: Runtime;
  mailbox: Mailbox;
  bus: EventBus;
  logs: LogBuffer;
}

export interface Server {
  url: string;
  /** A link to the console with a one-time code. The code follows `#`, so it is in no request line. */
  signInLink: () => string;
  /** Call when the tokens may have changed. */
  recheckClients(): void;
  close(): Promise<void>;
}

export async function serve(parts: Parts): Promise<Server> {
  const { home, env, version, settings, services, runtime, mailbox, bus, logs } = parts;
  const { store, config, log } = services;
  const credentials = new Credentials(() => ({ admin: settings.token, reader: config().gateway.readToken }), log);
  const fetchCode = shareCodes(store.cluster, credentials);
  const sources = { version, config: settings.live, services, runtime };
  const audit = (change: Change): Promise<void> => store.transaction((tx) => recordChange(tx, change));
  const createSignIn = (): { url: string; expiresAt: number } => {
    const { code, expiresAt } = credentials.issueCode();
    return { url: `${http.url}/#signin=${code}`, expiresAt };
  };

  const handlers = {
    ...runtime.methods,
    ...orchestrationMethods(services, mailbox),
    ...operationFeature(sources, logs, createSignIn),
    ...nodesFeature(store, runtime),
    ...doctorFeature({ home, env, store }),
    ...configFeature({ home, env, live: settings.live, log, audit }),
  };
  const dispatcher = new Dispatcher(handlers, services, credentials, bus);
  const http = await listenHttp({
    services,
    api: dispatcher,
    hooks: new HookReceiver(services, (token) => credentials.identify(token) !== undefined),
    countedMetrics: countEvents(dispatcher),
    isReady: () => isReady(sources),
    webhookAt: relayWebhooks(services, (path) => runtime.webhookAt(path)),
  });
  const socket = new AdminSocket(http.server, { version, services, credentials, fetchCode, dispatcher, bus });
  bus.subscribe(({ event, payload }) => {
    if (event !== "signin.revoked") return;
    credentials.revoke(payload.id);
    socket.recheck();
  });

  return {
    url: http.url,
    signInLink: () => createSignIn().url,
    recheckClients: () => socket.recheck(),
    close() {
      socket.close();
      return http.close();
    },
  };
}
