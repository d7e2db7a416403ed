// Plans how each life of the gateway ends, and ends it with SIGKILL.
import { rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Dice } from "./dice.ts";
import type { Report } from "./report.ts";
import type { SendFault } from "./taps.ts";
import type { World } from "./world.ts";

export const KILLS = ["at random", "before a commit", "after a commit", "before a send", "after a send"] as const;
const IN_START = "during the start";

type Kill = (typeof KILLS)[number] | typeof IN_START;

/** The preload writes the first of these files, and counts commits while the second exists. */
const LOG = "commits.log";
const ARMED = "armed";
const LOOK_MS = 40;
/** A gateway that takes longer to connect is treated as if it had. */
const MAX_CONNECT_MS = 60_000;
const MAX_NTH = { commit: 80, send: 16, modelCall: 24 };
/** Retries wait about a second. Without some lives that outlast that, most work would be set aside unfinished. */
const GRACE_MS = 1300;
const LIVES_PER_GRACE = 3;
/** A gateway that is silent for so long, or on a busy machine for as long as it took to connect, is killed anyway. */
const SILENCE_MS = 1500;

interface Plan {
  kill: Kill;
  /** The commit, send or model call to die at. */
  nth: number;
  /** Counts only commits with a kind of write that is not among these, such as `insert approvals`. */
  spared?: string[];
  /** Nothing counts until the gateway has been connected for so long. */
  graceMs: number;
}

interface Life extends Plan {
  isArmed: boolean;
  heardAt: number;
  killed?: Kill;
}

export class Killer {
  readonly #world: World;
  readonly #report: Report;
  readonly #dice: Dice;
  readonly #deal: () => Kill;
  #life: Life | undefined;
  #lives = 0;
  #startMs = 500;

  constructor(world: World, seed: string, report: Report) {
    this.#world = world;
    this.#report = report;
    this.#dice = new Dice(`${seed} kills`);
    this.#deal = this.#dice.deck<Kill>([...KILLS, ...KILLS, IN_START]);
    this.#tellPreload(undefined);
  }

  /** Starts a gateway, and resolves when it has been killed. Rejects if it dies by itself. */
  async startAndKill(): Promise<void> {
    const life = this.#begin(this.#plan());
    const began = Date.now();
    if (life.kill === IN_START) this.#killIn(this.#dice.between(0, this.#startMs), life);
    try {
      await this.#world.yard.start();
      this.#startMs = Date.now() - began;
    } catch (error) {
      if (!this.#isDead(life)) throw error;
    }
    await this.#awaitDeath(life);
  }

  /** Kills the gateway that someone else has started, after a moment's work. */
  killRunning(): Promise<void> {
    const nth = this.#dice.between(1, MAX_NTH.modelCall);
    return this.#awaitDeath(this.#begin({ kill: "at random", nth, graceMs: GRACE_MS }));
  }

  /** A platform is about to take a send. Says what keeps it from doing so, if the gateway is to die before that. */
  onSend(): SendFault | undefined {
    const life = this.#count("before a send", "after a send");
    if (life) this.#kill(life, life.kill);
    return life?.kill === "before a send" ? "server error" : undefined;
  }

  /** The clock of a random kill starts with the work, so that a busy machine gets as far as a quiet one. */
  onModelCall(): void {
    const life = this.#count("at random");
    if (life) this.#killIn(this.#dice.between(0, 200), life);
  }

  #plan(): Plan {
    const dice = this.#dice;
    const kill = this.#deal();
    const graceMs = ++this.#lives % LIVES_PER_GRACE === 0 ? GRACE_MS : 0;
    if (kill.endsWith("send")) return { kill, graceMs, nth: dice.between(1, MAX_NTH.send) };
    if (!kill.endsWith("commit")) return { kill, graceMs, nth: dice.between(1, MAX_NTH.modelCall) };
    if (dice.oneIn(2)) return { kill, graceMs, nth: 1, spared: this.#report.writesToSpare(kill) };
    return { kill, graceMs, nth: dice.between(1, MAX_NTH.commit) };
  }

  #begin(plan: Plan): Life {
    const life = { ...plan, isArmed: false, heardAt: 0 };
    this.#life = life;
    this.#tellPreload(plan);
    if (plan.graceMs === 0) this.#arm(life);
    return life;
  }

  #tellPreload(plan: Plan | undefined): void {
    const { yard, outside } = this.#world;
    const fatal = plan?.kill.endsWith("commit") ? { ...plan, side: plan.kill.split(" ")[0] } : {};
    yard.env.CRASH_PLAN = JSON.stringify({ ...fatal, armedBy: outside(ARMED), log: outside(LOG) });
  }

  #arm(life: Life): void {
    life.isArmed = true;
    writeFileSync(this.#world.outside(ARMED), "");
  }

  /** Gives the life if this is the event that its plan waits for. */
  #count(...kills: Kill[]): Life | undefined {
    const life = this.#life;
    if (!life || life.killed) return undefined;
    // A write that is not spared may never come, so other work does not prolong that wait.
    if (!life.spared) life.heardAt = Date.now();
    return kills.includes(life.kill) && life.isArmed && --life.nth === 0 ? life : undefined;
  }

  #killIn(delayMs: number, life: Life): void {
    setTimeout(() => this.#kill(life, life.kill), delayMs);
  }

  #kill(life: Life, kill: Kill): void {
    if (life !== this.#life || life.killed) return;
    life.killed = kill;
    this.#world.yard.signal("SIGKILL");
  }

  #isDead(life: Life): boolean {
    return life.killed !== undefined || this.#world.linesOf(LOG).some((line) => line.startsWith("died"));
  }

  async #awaitDeath(life: Life): Promise<void> {
    const began = Date.now();
    let readyAt = began + MAX_CONNECT_MS;
    while (!this.#isDead(life)) {
      if (readyAt > Date.now() && (await this.#isReady(life))) readyAt = Date.now();
      const graceEndsAt = readyAt + life.graceMs;
      if (!life.isArmed && Date.now() >= graceEndsAt) this.#arm(life);
      if (Date.now() > Math.max(graceEndsAt, life.heardAt) + Math.max(SILENCE_MS, readyAt - began)) {
        await this.#isReady(life);
        this.#kill(life, "at random");
      }
      await sleep(LOOK_MS);
    }
    await this.#bury(life);
  }

  /** Whether all three platforms are connected. Rejects if the gateway has died by itself. */
  async #isReady(life: Life): Promise<boolean> {
    try {
      return (await fetch(new URL("/readyz", this.#world.yard.gateway.url))).ok;
    } catch (cause) {
      if (this.#isDead(life)) return false;
      throw new Error("The gateway has died without being killed", { cause });
    }
  }

  async #bury(life: Life): Promise<void> {
    const { yard, linesOf, outside } = this.#world;
    this.#life = undefined;
    await yard.crash();
    this.#tellPreload(undefined);
    const after = (word: string) => linesOf(LOG).flatMap((line) => line.split(`${word} `)[1] ?? []);
    const [fatalWrites] = after("died");
    this.#report.noteKill(fatalWrites ? life.kill : life.killed!, after("wrote"), fatalWrites?.split(",") ?? []);
    for (const file of [LOG, ARMED]) rmSync(outside(file), { force: true });
  }
}
