// Composition and lifecycle: what is opened in order is closed in reverse, also when a start fails midway.
import { openChannel } from "@switchyard/channels";
import { type Config, LiveConfig, prepareHome, removeGatewayAddress, writeGatewayAddress } from "@switchyard/config";
import { createModels } from "@switchyard/models";
import { type Courier, Mailbox, orchestrationFeatures } from "@switchyard/orchestration";
import { Clock, Lines, Runtime, type Services } from "@switchyard/runtime";
import { probeSandbox, type SandboxSupport } from "@switchyard/tools";
import { EventBus } from "./event-bus.ts";
import { tightenHeapFor } from "./heap.ts";
import { finishRestore, hasLostStore, lockHome, openStore } from "./home.ts";
import { LogBuffer } from "./log-buffer.ts";
import { createLogger } from "./logger.ts";
import { prepareNetwork } from "./network.ts";
import { joinCluster, shareAnnouncements } from "./node.ts";
import { type Server, serve } from "./serve.ts";
import { Settings } from "./settings.ts";
import { asStartError } from "./start-error.ts";
import { reviewStore, storeNotices } from "./store-review.ts";

export interface GatewayOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  version: string;
  /** Carries the letters of teams and rounds. A stress test gives one that is late, repeats and loses. */
  courier?: Courier;
}

export interface Gateway extends Pick<Server, "url" | "signInLink"> {
  /** As it was at the start. */
  config: Config;
  /** Present when this start wrote the configuration. */
  firstStart?: ReturnType<typeof prepareHome>;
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
    throw asStartError(error, options.home);
  }
}

async function open(
  { home, env, version, courier }: GatewayOptions,
  onStop: (close: Closer) => void,
): Promise<Omit<Gateway, "stop">> {
  const lock = lockHome(home);
  onStop(() => lock.release());
  const restoreNotice = await finishRestore(home);
  const hasNoFile = hasLostStore(home);
  const firstStart = prepareHome(home, env);
  // A store that is refused leaves the home as it was.
  const found = LiveConfig.read({ home, env });
  const store = await openStore(home, found.config.store);
  onStop(() => store.close());
  const settings = new Settings(home, found.open());
  onStop(() => settings.live.close());
  const { current: config, redact, redactDraft } = settings;
  const isStoreLost = hasNoFile && !store.cluster;
  const bus = new EventBus(await store.read.events.lastSeq());
  store.signals.on("event", bus.publishStored);
  const logs = new LogBuffer(bus.announce, store);
  const log = await createLogger(config().logging.level, redact, logs);
  onStop(() => log.flush());
  if (restoreNotice) log.warn(restoreNotice);
  await prepareNetwork(config());
  await tightenHeapFor(config());
  settings.prepareWorkspaces(log);
  settings.logState(log);

  let sandbox: Promise<SandboxSupport> | undefined;
  const services: Services = {
    store,
    models: createModels(),
    clock: new Clock(),
    lines: new Lines(store),
    probeSandbox: () => (sandbox ??= probeSandbox()),
    log,
    config,
    redact,
    redactDraft,
    announce: shareAnnouncements(bus, store.cluster),
  };
  const mailbox = new Mailbox(services, courier);
  const features = [...orchestrationFeatures(services, mailbox), storeNotices(services)];
  const likeness =
    store.cluster && (await (await import("./cluster/likeness.ts")).Likeness.start(services, store.cluster));
  if (likeness) features.push(likeness);
  onStop(() => likeness?.close());
  const runtime = new Runtime(services, openChannel, features);
  await reviewStore(services, version, isStoreLost);
  const server = await serve({ home, env, version, settings, services, runtime, mailbox, bus, logs });
  onStop(() => server.close());

  const publishAddress = (): void =>
    writeGatewayAddress(home, { pid: process.pid, url: server.url, token: settings.token });
  onStop(() => removeGatewayAddress(home));
  const digests = (): Record<string, string> | undefined => likeness?.digests();
  if (store.cluster) await joinCluster(store.cluster, { services, runtime, url: server.url, version, digests });
  onStop(() => runtime.stop());
  await runtime.start();
  publishAddress();

  const apply = async (): Promise<void> => {
    settings.refresh();
    log.level = config().logging.level;
    settings.prepareWorkspaces(log);
    runtime.applyConfig();
    publishAddress();
    server.recheckClients();
    log.info("The configuration was applied");
    await tightenHeapFor(config());
  };
  settings.live.watch(({ applied }) => {
    if (applied)
      apply().catch((error: unknown) => log.error({ err: error }, "The configuration was not fully applied"));
    settings.logState(log);
    store
      .transaction((tx) => tx.events.append({ event: "config.changed", payload: { applied } }))
      .catch((error: unknown) => log.error({ err: error }, "The change of configuration could not be stored"));
  });
  onStop(() => {
    settings.live.close();
    log.info("Stopping; unfinished work resumes at the next start");
  });

  log.info({ home, version }, `Listening on ${server.url}`);
  return { url: server.url, config: config(), signInLink: server.signInLink, firstStart };
}
