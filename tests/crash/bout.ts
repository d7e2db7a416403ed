// One home from its first start to its last: a storm of kills and faults, then a calm in which all work must end.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, type ScriptedReply, type SeenRequest } from "@switchyard/testkit";
import { check, type Violation } from "./checker.ts";
import { Faults } from "./faults.ts";
import { Killer } from "./killer.ts";
import type { Logs, ModelCall } from "./logs.ts";
import { isAnswer, play } from "./model.ts";
import { gatherPeople, type Person } from "./people.ts";
import type { Report } from "./report.ts";
import { type Channel, type SendFault, tapSends } from "./taps.ts";
import type { World } from "./world.ts";

const LOOK_MS = 100;
/** Longer than any wait of the gateway's, of which a Telegram group's rate is the longest. */
const PATIENCE_MS = 70_000;
const MAX_CALM_MS = 300_000;
const WATCH_MS = 1000;

export class Bout {
  readonly #world: World;
  readonly #signal: AbortSignal | undefined;
  readonly #people: Person[];
  readonly #killer: Killer;
  readonly #faults: Faults;
  readonly #modelCalls: ModelCall[] = [];
  readonly #consents: Logs["consents"] = [];
  readonly #unknownOutcomes = new Set<string>();
  /** Every send and model call. */
  readonly #activity: string[] = [];
  #afterTheEnd: string[] = [];
  #isStorm = false;
  #life = 0;

  constructor(world: World, seed: string, report: Report, signal?: AbortSignal) {
    this.#world = world;
    this.#signal = signal;
    this.#people = gatherPeople(world.places, seed, {
      modelCalls: this.#modelCalls,
      life: () => this.#life,
      noteConsent: (errand) => this.#consents.push({ errand, after: world.linesOf("effects.log").length }),
    });
    this.#killer = new Killer(world, seed, report);
    this.#faults = new Faults(world, seed, report.faults);
    world.yard.model.script = (request) => this.#onModelCall(request);
    tapSends(world, (channel) => this.#onSend(channel));
  }

  get logs(): Logs {
    return {
      chats: this.#people.map((person) => person.log),
      modelCalls: this.#modelCalls,
      effects: this.#world.linesOf("effects.log"),
      consents: this.#consents,
      unknownOutcomes: [...this.#unknownOutcomes],
      afterTheEnd: this.#afterTheEnd,
    };
  }

  /** Kills at least once, and then for as long as `goesOn` says. */
  async storm(goesOn: () => boolean): Promise<void> {
    // What is written before an account's very first connection is never answered.
    await this.#start();
    this.#setStorm(true);
    const looking = setInterval(() => this.#look(), LOOK_MS);
    try {
      await this.#killer.killRunning();
      while (goesOn()) {
        this.#signal?.throwIfAborted();
        this.#life++;
        await this.#killer.startAndKill();
      }
    } finally {
      clearInterval(looking);
      this.#setStorm(false);
    }
  }

  /** Lets the work end, restarts once more to wake whatever was left, and checks the logs. */
  async calm(): Promise<Violation[]> {
    const { yard, linesOf } = this.#world;
    await this.#start();
    const inHand = await this.#awaitTheEnd();
    const [activity, pulses] = [this.#activity.length, linesOf("pulses.log").length];
    await yard.crash();
    await this.#start();
    await sleep(WATCH_MS);
    this.#afterTheEnd = [...new Set([...this.#activity.slice(activity), ...linesOf("pulses.log").slice(pulses)])];
    const stuck: Violation = { rule: "nothing is left running", evidence: `the gateway itself reports ${inHand}` };
    return [...check(this.logs), ...(inHand ? [stuck] : [])];
  }

  /** Saves the home, the gateway's output and the stand-ins' logs. */
  async keepIn(folder: string): Promise<void> {
    const { yard } = this.#world;
    await yard.crash();
    mkdirSync(folder, { recursive: true });
    cpSync(yard.home, join(folder, "home"), { recursive: true });
    writeFileSync(join(folder, "gateway.log"), yard.log());
    writeFileSync(join(folder, "logs.json"), JSON.stringify(this.logs, null, 2));
  }

  async #start(): Promise<void> {
    const { yard } = this.#world;
    this.#signal?.throwIfAborted();
    this.#life++;
    await yard.start();
    await eventually("all three platforms to connect", async () => (await yard.call("status", {})).ready, PATIENCE_MS);
  }

  #setStorm(isOn: boolean): void {
    this.#isStorm = isOn;
    this.#world.setStorm(isOn);
  }

  /** Tells whether anyone still waits. */
  #look(): boolean {
    return this.#people.map((person) => person.look({ mayAsk: this.#isStorm })).includes(true);
  }

  /** The gateway's own word can only prolong the wait. Gives what it still had in hand when patience ran out. */
  async #awaitTheEnd(): Promise<string> {
    const began = Date.now();
    let heard = { count: -1, at: began };
    for (let quietLooks = 0; quietLooks < 3; await sleep(LOOK_MS)) {
      this.#signal?.throwIfAborted();
      const hasNews = this.#activity.length !== heard.count;
      if (hasNews) heard = { count: this.#activity.length, at: Date.now() };
      if (Date.now() > Math.min(heard.at + PATIENCE_MS, began + MAX_CALM_MS)) return this.#workInHand();
      quietLooks = this.#look() || hasNews || (await this.#workInHand()) ? 0 : quietLooks + 1;
    }
    return "";
  }

  async #workInHand(): Promise<string> {
    const { yard } = this.#world;
    const { heldMessages, runs, deliveries } = await yard.call("status", {});
    const rounds = (await yard.call("rounds.list", { isOpen: true })).length;
    const cards = (await yard.call("board.list", { status: "ready" })).length;
    const schedules = (await yard.call("cron.list", {})).filter(({ nextAt }) => nextAt !== null).length;
    const counts = { heldMessages, ...runs, deliveries: deliveries.pending, rounds, cards, schedules };
    return Object.entries(counts)
      .flatMap(([what, count]) => (count > 0 ? `${what}: ${count}` : []))
      .join(", ");
  }

  #onSend(channel: Channel): SendFault | undefined {
    this.#activity.push(`a send on ${channel}`);
    return this.#isStorm ? (this.#killer.onSend() ?? this.#faults.forSend(channel)) : undefined;
  }

  #onModelCall(request: SeenRequest): ScriptedReply {
    const { yard, program } = this.#world;
    // The yard would keep them all.
    yard.model.requests.length = 0;
    const move = play(request, program);
    const { work, reply } = move;
    this.#activity.push(`a model call for ${work.task ?? work.errand}`);
    this.#killer.onModelCall();
    const fault = this.#isStorm ? this.#faults.forModelCall() : undefined;

    const newest = request.messages.at(-1)!;
    if (newest.text.includes("its outcome is unknown")) this.#unknownOutcomes.add(work.task ?? work.errand);
    const sent = { ...reply, ...fault };
    const isFailed = sent.error !== undefined || sent.interrupt !== undefined;
    this.#modelCalls.push({
      ...work,
      life: this.#life,
      position: request.messages.length,
      isFailed,
      isLast: !isFailed && (reply.text !== undefined || reply.calls?.[0]?.name === "kanban_complete"),
      isAnswer: !isFailed && isAnswer(move),
    });
    // The gateway quotes the error, so its notice names the errand.
    return sent.error ? { ...sent, error: { ...sent.error, message: `No luck for ${work.errand}` } } : sent;
  }
}
