// What no two accounts may share: a token, or a path on the gateway's port.
import type { Path, Source } from "../../read/source.ts";
import type { DeclaredAccount } from "./declared-account.ts";

const GATEWAY_PATH = /^\/((healthz|readyz|ws|metrics)\/?|(v1|hooks)(\/.*)?)?$/i;

type Claimant = Pick<DeclaredAccount, "channel" | "id">;

export class Claims {
  readonly #source: Source;
  readonly #tokens = new Map<string, Claimant>();
  readonly #paths = new Map<string, Claimant>();

  constructor(source: Source) {
    this.#source = source;
  }

  token(account: Claimant, token: string, at: Path): void {
    const rival = this.#tokens.get(token);
    if (rival) {
      const message = `The account "${rival.id}" has the same token, and the two would take each other's messages.`;
      this.#source.error(at, message, "Give each account a bot of its own.");
    } else {
      this.#tokens.set(token, account);
    }
  }

  /** Returns the path as a request spells it. */
  webhookPath(account: Claimant, written: string, at: Path): string {
    const path = new URL(`http://gateway/${written.replace(/^\//, "")}`).pathname;
    const identity = path.replace(/\/$/, "");
    const rival = this.#paths.get(identity);
    const remedy = `Choose a path of its own, such as /${account.channel}/${account.id}.`;
    if (GATEWAY_PATH.test(path)) {
      this.#source.error(at, "The gateway itself serves this path.", remedy);
    } else if (rival) {
      this.#source.error(at, `The ${rival.channel} account "${rival.id}" has the same webhook path.`, remedy);
    } else {
      this.#paths.set(identity, account);
    }
    return path;
  }
}

/** A further account that names no path of its own gets one below its channel's. */
export function distinctPath(account: Pick<DeclaredAccount, "id" | "isDefault">, path: string, isOwn = false): string {
  return isOwn || account.isDefault ? path : `${path.replace(/\/$/, "")}/${account.id}`;
}
