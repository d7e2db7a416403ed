// One socket to Discord's gateway. Left alone, the SDK's shard reconnects for ever, even once it has been destroyed.
// Every such path leads through `destroy`, so this one ends there, and leaves the next step to its owner.
import type { EventEmitter } from "node:events";
import { WebSocketShard, type WebSocketShardDestroyOptions, WebSocketShardDestroyRecovery } from "@discordjs/ws";

export interface Ending {
  code: number | undefined;
  canResume: boolean;
  /** A heartbeat went unanswered. */
  isHung: boolean;
}

/** Discord keeps a session after any close code but 1000 and 1001. */
const KEEP_SESSION = 4200;
const END_SESSION = 1000;

type Connection = EventEmitter & { close(code: number): void; terminate(): void };

export class SingleUseShard extends WebSocketShard {
  #onEnd: ((ending: Ending) => void) | undefined;

  /** Resolves when the socket is closed and the shard's timers are cleared. */
  run(): Promise<Ending> {
    return new Promise((resolve) => {
      this.#onEnd = resolve;
      // Unlike `connect`, it rejects for an address that cannot be used, where it would leave that unhandled.
      const connecting: Promise<void> = this["internalConnect"]();
      connecting.catch(() => this.destroy());
    });
  }

  override async destroy({ code, reason, recover }: WebSocketShardDestroyOptions = {}): Promise<void> {
    const onEnd = this.#onEnd;
    if (!onEnd) return;
    this.#onEnd = undefined;
    const canResume = recover === WebSocketShardDestroyRecovery.Resume;
    // The SDK opens its socket one tick after `run`.
    await Promise.resolve();

    // The SDK would wait 30 seconds for a hung socket to agree, and abandon one that is still connecting.
    const connection: Connection | null = this["connection"];
    connection?.on("error", () => {});
    connection?.close(canResume ? KEEP_SESSION : END_SESSION);
    connection?.terminate();
    await super.destroy();
    onEnd({ code, canResume, isHung: reason === "Zombie connection" });
  }

  /** The SDK sends from promises that nobody awaits, also to a socket that has just closed. */
  override async send(payload: Parameters<WebSocketShard["send"]>[0]): Promise<void> {
    await super.send(payload).catch(() => this.destroy());
  }
}
