// A node's own connection. It listens, and holds the node's advisory locks, which the server frees when it ends.
import pg from "pg";
import { inTurn, type Send } from "./in-turn.ts";
import { lockKey } from "./lock-keys.ts";
import { CHANNEL } from "./notices.ts";

export class Session {
  readonly query: Send;
  /** Of its process on the server. */
  pid = 0;
  readonly #client: pg.Client;
  readonly #end = new AbortController();

  constructor(options: pg.ClientConfig, onNotice: (payload: string) => void) {
    this.#client = new pg.Client(options);
    this.#client.on("error", (error) => this.close(error));
    this.#client.on("notification", ({ payload = "" }) => onNotice(payload));
    this.query = inTurn(this.#client);
  }

  /** Its reason says why. */
  get ended(): AbortSignal {
    return this.#end.signal;
  }

  /** `previousPid` is of this node's last session, which may linger on the server with its locks. */
  async open(nodeId: string, previousPid: number): Promise<void> {
    await this.#client.connect();
    const { rows } = await this.query({
      text: `select pg_backend_pid() as pid, (select pg_terminate_backend(pid) from pg_stat_activity
        where pid = $1 and pid <> pg_backend_pid() and application_name = current_setting('application_name'))`,
      values: [previousPid],
    });
    this.pid = rows[0].pid;
    // It writes only heartbeats, which need not wait for the disk.
    await this.query(`set synchronous_commit = off; select pg_advisory_lock(${lockKey(nodeId)}); listen ${CHANNEL}`);
  }

  async tryLock(name: string): Promise<boolean> {
    const { rows } = await this.query(`select pg_try_advisory_lock(${lockKey(name)}) as taken`);
    return rows[0].taken;
  }

  async unlock(name: string): Promise<void> {
    await this.query(`select pg_advisory_unlock(${lockKey(name)})`);
  }

  close(reason: unknown): void {
    this.#end.abort(reason);
    this.#client.end().catch(() => {});
  }
}
