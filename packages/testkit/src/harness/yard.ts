// A scenario's world: the built gateway in a home of its own, between a Telegram and a model that are stand-ins.
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  errorMessage,
  type MethodInput,
  type MethodName,
  type MethodResult,
  type SequencedEvent,
} from "@switchyard/protocol";
import { stringify } from "yaml";
import { type ModelScript, type ModelServer, startModelServer } from "../model/index.ts";
import { type ScratchDatabase, scratchDatabase } from "../postgres.ts";
import { eventually } from "../support.ts";
import { startTelegram, type TelegramBot, type TelegramServer, type TelegramUser } from "../telegram/index.ts";
import { AdminClient } from "./admin.ts";
import { Command, type CommandResult } from "./command.ts";
import { BOT_TOKEN, defaultConfig, type YardConfig } from "./config.ts";

export type ConfigEdit = (config: YardConfig, yard: Yard) => void;

export interface YardOptions {
  /** Edits the default configuration. `false` leaves the home without one, as at a first start. */
  config?: ConfigEdit | false;
  /** Added to PATH, HOME and SWITCHYARD_HOME, which are all that the gateway otherwise gets. */
  env?: Record<string, string>;
  /** By default the model echoes. */
  script?: ModelScript;
  /** `false` leaves the start to the test. */
  start?: boolean;
  /** By default what TEST_STORE says, or SQLite. A URL is of a Postgres server, on which a database is made. */
  store?: "sqlite" | "postgres" | { serverUrl: string };
}

/** The content of gateway.json. */
export interface GatewayAddress {
  pid: number;
  url: string;
  token: string;
}

export async function startYard(options: YardOptions = {}): Promise<Yard> {
  const [telegram, model] = await Promise.all([startTelegram(), startModelServer(options.script)]);
  const { store = process.env.TEST_STORE ?? "sqlite" } = options;
  const serverUrl = typeof store === "object" ? store.serverUrl : undefined;
  // A scenario that asks for Postgres by name gets a database that is quite empty.
  const template = options.store ? undefined : process.env.TEST_POSTGRES_TEMPLATE;
  const database = store === "sqlite" ? undefined : await scratchDatabase(serverUrl, template);
  const yard = new Yard({ telegram, model, database }, options.env);
  try {
    if (options.config !== false) yard.configure(options.config ?? (() => {}));
    if (options.start !== false) await yard.start();
    return yard;
  } catch (error) {
    await yard[Symbol.asyncDispose]();
    throw error;
  }
}

/** What the gateways of one scenario share. */
interface World {
  telegram: TelegramServer;
  model: ModelServer;
  database: ScratchDatabase | undefined;
}

export class Yard implements AsyncDisposable {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "switchyard-")));
  readonly configFile = join(this.home, "switchyard.yaml");
  readonly telegram: TelegramServer;
  /** The bot of the default configuration. */
  readonly bot: TelegramBot;
  readonly model: ModelServer;
  /** The environment of the next start or command. */
  readonly env: NodeJS.ProcessEnv;
  /** What the admin socket has sent, over all starts. It misses what happens before `start` resolves. */
  readonly events: SequencedEvent[] = [];
  /** Absent on SQLite. */
  readonly storeUrl: string | undefined;
  readonly #world: World;
  readonly #siblings: Yard[] = [];
  readonly #config: YardConfig;
  readonly #gateways: Command[] = [];
  readonly #commands: Command[] = [];
  readonly #clientClosers: (() => Promise<void>)[] = [];
  #running: { address: GatewayAddress; admin: AdminClient } | undefined;

  constructor(world: World, env: Record<string, string> = {}) {
    const { telegram, model, database } = world;
    this.#world = world;
    this.storeUrl = database?.url;
    this.telegram = telegram;
    this.bot = telegram.bot(BOT_TOKEN);
    this.model = model;
    this.env = { PATH: process.env.PATH, HOME: this.home, SWITCHYARD_HOME: this.home, ...env };
    if (database) this.env.SWITCHYARD_STORE_URL = database.url;
    this.#config = defaultConfig(model.baseUrl(), telegram.url);
  }

  /** Of the running gateway. */
  get gateway(): GatewayAddress {
    return this.#requireRunning().address;
  }

  user(id: number, name?: string): TelegramUser {
    return this.bot.user(id, name);
  }

  /** Where an agent's workspace is by default. */
  workspace(agentId = "main"): string {
    return join(this.home, "agents", agentId, "workspace");
  }

  /** The gateway's output, over all starts. */
  log(): string {
    return this.#gateways.map((gateway) => gateway.output).join("");
  }

  /** Saves the configuration with this edit on top of the earlier ones. It does not wait for the gateway to apply it. */
  configure(edit: ConfigEdit): void {
    edit(this.#config, this);
    this.writeConfig(stringify(this.#config, { aliasDuplicateObjects: false }));
  }

  /** Saves exactly this text, in one step. The next `configure` overwrites it. */
  writeConfig(text: string): void {
    const draft = `${this.configFile}.draft`;
    writeFileSync(draft, text);
    renameSync(draft, this.configFile);
  }

  /** Resolves once the gateway listens and the admin socket is connected. A failure carries the gateway's output. */
  async start(): Promise<void> {
    if (this.#gateways.at(-1)?.hasEnded === false) throw new Error("The gateway is already running");
    const gateway = new Command(["start"], { cwd: this.home, env: this.env });
    this.#gateways.push(gateway);
    try {
      const address = await eventually("the gateway to listen", async () => {
        if (gateway.hasEnded) throw new Error(`It exited with status ${(await gateway.ended).code}`);
        const written = readAddress(this.home);
        // A crash leaves the last one behind.
        return written?.pid === gateway.pid && written;
      });
      const admin = await AdminClient.connect(address.url, address.token, (event) => this.events.push(event));
      this.#running = { address, admin };
    } catch (cause) {
      await gateway.kill("SIGKILL");
      throw new Error(`The gateway did not start. ${errorMessage(cause)}. Its output:\n${gateway.output}`, { cause });
    }
  }

  /** Another gateway on this one's Postgres, with a copy of its configuration and the same `agents` folder. */
  async addNode(options: Pick<YardOptions, "env" | "start"> & { config?: ConfigEdit } = {}): Promise<Yard> {
    if (!this.storeUrl) throw new Error('Several gateways need `store: "postgres"`');
    const node = new Yard(this.#world, options.env);
    this.#siblings.push(node);
    mkdirSync(join(this.home, "agents"), { recursive: true });
    symlinkSync(join(this.home, "agents"), join(node.home, "agents"));
    Object.assign(node.#config, structuredClone(this.#config));
    node.configure(options.config ?? (() => {}));
    if (options.start !== false) await node.start();
    return node;
  }

  /** Such as SIGSTOP. */
  signal(signal: NodeJS.Signals): void {
    this.#gateways.at(-1)?.signal(signal);
  }

  /** SIGKILL. */
  async crash(): Promise<void> {
    await this.#end("SIGKILL");
  }

  /** SIGTERM. Gives the exit status. */
  stop(): Promise<number | null> {
    return this.#end("SIGTERM");
  }

  /** Stops the gateway if it is running, and starts it. */
  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** Runs the command to its end, in this home: `cli("route", "--json", { stdin })`. */
  cli(...args: (string | { stdin: string })[]): Promise<CommandResult> {
    const words = args.filter((arg) => typeof arg === "string");
    const stdin = args.find((arg) => typeof arg !== "string")?.stdin;
    const command = new Command(words, { cwd: this.home, env: this.env, stdin });
    this.#commands.push(command);
    return command.ended;
  }

  /** An admin method. A refusal rejects with a `RequestError`. */
  async call<Name extends MethodName>(method: Name, params: MethodInput<Name>): Promise<MethodResult<Name>> {
    return this.#requireRunning().admin.call(method, params);
  }

  /** Waits until every update is confirmed, every run has ended and every answer is sent. Nothing more will happen. */
  async idle(): Promise<void> {
    let work = "";
    let quietLooks = 0;
    try {
      await eventually("the gateway to be idle", async () => {
        const counts = await this.#workInHand();
        work = JSON.stringify(counts);
        quietLooks = Object.values(counts).every((count) => count === 0) ? quietLooks + 1 : 0;
        // The counts are not taken at one instant, so work could slip between them in a single look.
        return quietLooks >= 2;
      });
    } catch (cause) {
      throw new Error(`${errorMessage(cause)}. Work in hand: ${work}. Its output:\n${this.log()}`, { cause });
    }
  }

  /** Closes a client before the scenario's end kills the gateway, so that the client never sees it go. */
  closeFirst(close: () => Promise<void>): void {
    this.#clientClosers.push(close);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#siblings.map((node) => node.#clear()));
    await this.#clear();
    await this.telegram.close();
    await this.model.close();
    await this.#world.database?.[Symbol.asyncDispose]();
  }

  async #clear(): Promise<void> {
    try {
      await Promise.all(this.#clientClosers.map((close) => close()));
    } finally {
      await Promise.all([...this.#gateways, ...this.#commands].map((command) => command.kill("SIGKILL")));
      rmSync(this.home, { recursive: true, force: true });
    }
  }

  /** Counted in the order in which work moves on. */
  async #workInHand(): Promise<Record<string, number>> {
    const updates = this.telegram.bots().flatMap((bot) => bot.updates.unconfirmed).length;
    const { heldMessages, runs, deliveries } = await this.call("status", {});
    return { updates, heldMessages, ...runs, deliveries: deliveries.pending };
  }

  async #end(signal: NodeJS.Signals): Promise<number | null> {
    this.#running = undefined;
    const result = await this.#gateways.at(-1)?.kill(signal);
    return result?.code ?? null;
  }

  #requireRunning(): { address: GatewayAddress; admin: AdminClient } {
    if (!this.#running) throw new Error("The gateway is not running");
    return this.#running;
  }
}

function readAddress(home: string): GatewayAddress | undefined {
  try {
    return JSON.parse(readFileSync(join(home, "gateway.json"), "utf8")) as GatewayAddress;
  } catch {
    return undefined;
  }
}
