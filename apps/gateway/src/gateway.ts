// Composition and lifecycle: what is opened in order is closed in reverse, also when a start fails midway.
import { openChannel } from "@switchyard/channels";
import { LiveConfig, prepareHome, removeGatewayAddress, writeGatewayAddress } from "@switchyard/config";
import { createModels } from "@switchyard/models";
import type { MethodResult } from "@switchyard/protocol";
import { Runtime, type Services } from "@switchyard/runtime";
import { AdminSocket } from "./admin/socket.ts";
import { hasLostStore, lockHome, openStore } from "./home.ts";
import { listenHttp } from "./http.ts";
import { createLogger } from "./logger.ts";
import { Network } from "./network.ts";
import { Settings } from "./settings.ts";
import { isReady, readStatus } from "./status.ts";

export interface GatewayOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  version: string;
}

export interface Gateway {
  url: string;
  /** Present when this start wrote the configuration. */
  firstStart?: ReturnType<typeof prepareHome>;
  status(): Promise<MethodResult<"status">>;
  stop(): Promise<void>;
}

type Closer = () => unknown;

/** Throws ConfigError or StartError for what the operator can mend. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const closers: Closer[] = [];
  const stop = async (): Promise<void> => {
    for (const close of closers.splice(0).reverse()) await close();
  };
  try {
    return { ...(await open(options, (close) => closers.push(close))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function open(
  { home, env, version }: GatewayOptions,
  onStop: (close: Closer) => void,
): Promise<Omit<Gateway, "stop">> {
  const lock = lockHome(home);
  onStop(() => lock.release());
  const isStoreLost = hasLostStore(home);
  const store = await openStore(home);
  onStop(() => store.close());

  const firstStart = prepareHome(home, env);
  const settings = new Settings(home, LiveConfig.open({ home, env }));
  const { current: config, redact } = settings;
  const log = await createLogger(config().logging.level, redact);
  const network = new Network(config().proxy);
  await network.prepareFor(config());
  settings.prepareWorkspaces(log);
  settings.logState(log);
  if (isStoreLost)
    log.error("The store was missing or empty, so a new one begins. To get the old one back, stop and restore it");

  let seq = await store.read.events.lastSeq();
  const announce: Services["announce"] = (event) => socket.broadcast({ ...event, seq });
  const services: Services = { store, models: createModels(), log, config, redact, announce };
  const runtime = new Runtime(services, openChannel);
  const sources = { version, config: settings.live, services, runtime };
  const status = (): Promise<MethodResult<"status">> => readStatus(sources);

  let hasStarted = false;
  const http = await listenHttp(config().gateway.port, {
    isReady: () => hasStarted && isReady(sources),
    webhookAt: (path) => runtime.webhookAt(path),
    log,
  });
  onStop(() => http.close());
  const handlers = { ...runtime.methods, status };
  const socket = new AdminSocket(http.server, { version, token: () => settings.token, handlers, redact, log });
  onStop(() => socket.close());
  store.signals.on("event", (event) => {
    seq = event.seq;
    socket.broadcast(event);
  });

  const publishAddress = (): void =>
    writeGatewayAddress(home, { pid: process.pid, url: http.url, token: settings.token });
  onStop(() => removeGatewayAddress(home));
  onStop(() => runtime.stop());
  await runtime.start();
  hasStarted = true;
  publishAddress();

  const apply = async (): Promise<void> => {
    settings.refresh();
    log.level = config().logging.level;
    settings.prepareWorkspaces(log);
    runtime.applyConfig();
    publishAddress();
    log.info("The configuration was applied");
    await network.prepareFor(config());
  };
  settings.live.watch(({ applied }) => {
    if (applied)
      apply().catch((error: unknown) => log.error({ err: error }, "The configuration was not fully applied"));
    settings.logState(log);
  });
  onStop(() => {
    settings.live.close();
    log.info("Stopping; unfinished work resumes at the next start");
  });

  log.info({ home, version }, `Listening on ${http.url}`);
  return { url: http.url, firstStart, status };
}
