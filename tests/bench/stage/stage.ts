// One program under measurement, in a scratch home, between stand-ins of its own.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startModel } from "./model.ts";
import { cpuMs, killTree } from "./process-tree.ts";
import { startTelegram } from "./telegram.ts";

const PATIENCE_MS = 10 * 60_000;

export const FIRST_BOT = 7000;
/** Far from the bots, since a bot ignores a sender with its own id. */
export const FIRST_CHAT = 1_000_000;

export interface Place {
  home: string;
  telegramUrl: string;
  modelUrl: string;
}

export interface Launch {
  argv: string[];
  env?: Record<string, string>;
}

/** Writes a program's settings into the home, and says how to run it. */
export type Setup = (place: Place) => Launch | Promise<Launch>;
export type Stage = Awaited<ReturnType<typeof openStage>>;

export async function openStage(setup: Setup, think?: () => Promise<unknown>) {
  const [telegram, model] = await Promise.all([startTelegram(), startModel(think)]);
  const home = realpathSync(mkdtempSync(join(tmpdir(), "switchyard-bench-")));
  const logFile = join(home, "output.log");
  const { argv, env } = await setup({ home, telegramUrl: telegram.url, modelUrl: `${model.url}/v1` });
  let child: ChildProcess | undefined;

  const isRunning = () => child?.exitCode === null && child.signalCode === null;
  const failure = (what: string) =>
    new Error(`${what}. The program's last output:\n${readFileSync(logFile, "utf8").slice(-2000)}`);

  /** Fails if the program ends first, or takes too long. */
  function expecting<Value>(what: string, work: Promise<Value>) {
    return new Promise<Value>((resolve, reject) => {
      const watched = child!;
      const giveUp = (why: string) => reject(failure(`${why} ${what}, with ${telegram.unanswered()} unanswered`));
      const onExit = () => giveUp("The program ended before");
      const timer = setTimeout(giveUp, PATIENCE_MS, "Ten minutes passed without").unref();
      watched.once("exit", onExit);
      void work.then(resolve, reject).finally(() => {
        clearTimeout(timer);
        watched.off("exit", onExit);
      });
    });
  }

  async function end(kill: () => void) {
    if (!isRunning()) return;
    kill();
    await once(child!, "exit");
  }

  function clear() {
    if (isRunning()) killTree(child!.pid!);
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
  process.once("exit", clear);

  const crash = () => end(() => killTree(child!.pid!));
  return {
    home,
    telegram,
    model,
    expecting,
    crash,
    pid: () => child!.pid!,
    stop: () => end(() => child!.kill("SIGTERM")),
    ask: (chatId: number) => expecting("an answer", telegram.ask(FIRST_BOT, chatId)),
    /** The time and the CPU time from the launch to the first poll. */
    async start() {
      const output = openSync(logFile, "a");
      const polled = telegram.nextPoll();
      const began = performance.now();
      child = spawn(argv[0]!, argv.slice(1), {
        cwd: home,
        env: { PATH: process.env.PATH, HOME: home, ...env },
        stdio: ["ignore", output, output],
      });
      closeSync(output);
      const ms = (await expecting("a poll", polled)) - began;
      return { ms, cpuMs: cpuMs(child.pid!) };
    },
    async [Symbol.asyncDispose]() {
      await crash();
      process.off("exit", clear);
      clear();
      telegram.close();
      model.close();
    },
  };
}
