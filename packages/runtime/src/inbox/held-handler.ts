// Fetches a held message's attachments, gathers its album, and passes it on. Each try is counted before it begins,
// so no restart gives a failing download more of them.
import { ChannelError } from "@switchyard/channels";
import type { AgentConfig } from "@switchyard/config";
import { type Attachment, errorMessage } from "@switchyard/protocol";
import {
  conversationKey,
  type Fate,
  type Fetched,
  type HeldMessage,
  type Job,
  type JobHandler,
  type Lease,
  type Tables,
  type Transaction,
} from "@switchyard/store";
import { imagePart, saveAttachment } from "@switchyard/tools";
import { accountAt } from "../accounts/account-key.ts";
import type { Accounts } from "../accounts/accounts.ts";
import { postNotice } from "../outbox/post.ts";
import type { Turns } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import { overhear, passOn } from "./hold.ts";

const MAX_TRIES = 3;
const RETRY_MS = 1000;
/** An album has no end marker, so it is whole once nothing more has come for this long. */
const ALBUM_QUIET_MS = 800;
const NO_TRANSCRIBER = "voice notes cannot be heard until the operator sets tools.media.audio.model";

type Try = Fetched & { isFinal: boolean };

export class HeldHandler implements JobHandler {
  readonly #services: Services;
  readonly #accounts: Accounts;
  readonly #turns: Turns;

  constructor(services: Services, accounts: Accounts, turns: Turns) {
    this.#services = services;
    this.#accounts = accounts;
    this.#turns = turns;
  }

  async run(lease: Lease): Promise<void> {
    const { store } = this.#services;
    const inboxId = Number(lease.job.subject);
    for (;;) {
      const album = await albumOf(store.read, inboxId);
      const unfetched = (isUnmentioned(album) ? [] : album).find(
        ({ message, fetched }) => fetched.length < message.attachments.length,
      );
      if (unfetched) {
        if (await this.#fetchNext(lease, unfetched)) continue;
        return lease.transaction((tx) => lease.postpone(tx, RETRY_MS * unfetched.tries));
      }
      const newest = album.at(-1);
      const quietInMs = newest?.message.albumId ? newest.heldAt + ALBUM_QUIET_MS - store.now() : 0;
      return lease.transaction(async (tx) => {
        // More may have been stored since it was read.
        const current = await albumOf(tx, inboxId);
        if (quietInMs > 0 || current.length > album.length) return lease.postpone(tx, Math.max(0, quietInMs));
        await lease.finish(tx);
        await this.#release(tx, current);
      });
    }
  }

  async abandon(tx: Transaction, job: Job, reason: string): Promise<void> {
    for (const { inboxId, origin } of await albumOf(tx, Number(job.subject))) {
      await tx.held.remove(inboxId);
      await tx.inbox.decide(inboxId, { fate: `given up: ${reason}` });
      await postNotice(tx, origin.address, `I could not take in one of your messages: ${reason}.`);
    }
  }

  /** False when it should be tried again later. */
  async #fetchNext(lease: Lease, held: HeldMessage): Promise<boolean> {
    const attachment = held.message.attachments[held.fetched.length];
    if (!attachment) return true;
    let outcome: Try = { name: attachment.name, problem: "fetching it was interrupted each time", isFinal: true };
    if (held.tries < MAX_TRIES) {
      held.tries += 1;
      await lease.transaction((tx) => tx.held.save(held));
      outcome = await this.#tryFetching(held, attachment, lease.signal);
    }
    const { isFinal, ...fetched } = outcome;
    if (!isFinal && held.tries < MAX_TRIES) return false;
    await lease.transaction(async (tx) => {
      await tx.held.save({ ...held, fetched: [...held.fetched, fetched], tries: 0 });
      await lease.noteProgress(tx);
    });
    return true;
  }

  async #tryFetching(held: HeldMessage, attachment: Attachment, signal: AbortSignal): Promise<Try> {
    const { config, models, redact } = this.#services;
    const { address, audience } = held.origin;
    const { name, mediaType, kind } = attachment;
    const agent = config().agents.get(held.agentId);
    const account = accountAt(config(), address);
    const channel = await this.#accounts.find(address)?.channel;
    if (!agent || !account || !channel) return { name, problem: "its agent or account is not enabled", isFinal: true };

    let path: string | undefined;
    try {
      const file = { name, mediaType, bytes: await channel.download(attachment, account.mediaMaxBytes, signal) };
      path = saveAttachment(
        { workspace: agent.workspace, audience },
        `${held.inboxId}-${held.fetched.length + 1}`,
        file,
      );
      if (kind !== "voice") return { name, path, image: imagePart(file.bytes), isFinal: true };
      if (!agent.transcriber) return { name, path, problem: NO_TRANSCRIBER, isFinal: true };
      return {
        name,
        path,
        transcript: redact(await models.transcribe(agent.transcriber, file, signal)),
        isFinal: true,
      };
    } catch (error) {
      signal.throwIfAborted();
      const problem = `it could not be ${path ? "transcribed" : "fetched"}: ${redact(errorMessage(error))}`;
      return { name, path, problem, isFinal: error instanceof ChannelError && error.isFinal };
    }
  }

  async #release(tx: Transaction, album: HeldMessage[]): Promise<void> {
    const [first] = album;
    if (!first) return;
    const config = this.#services.config();
    const listener = { agent: config.agents.get(first.agentId), account: accountAt(config, first.origin.address) };
    const fate = isUnmentioned(album) ? undefined : await this.#passOn(tx, listener.agent, first, album);
    for (const held of album) {
      await tx.held.remove(held.inboxId);
      await tx.inbox.decide(held.inboxId, fate ?? (await overhear(tx, this.#turns, listener, held)));
    }
  }

  async #passOn(
    tx: Transaction,
    agent: AgentConfig | undefined,
    first: HeldMessage,
    album: HeldMessage[],
  ): Promise<Fate> {
    const files = album.flatMap((held) => held.fetched);
    const text = album.flatMap((held) => held.message.text || []).join("\n");
    const problems = files.flatMap(({ name, problem }) =>
      problem ? `Your attachment ${name} was left out: ${problem}` : [],
    );
    if (!agent) problems.push(`The agent "${first.agentId}" is no longer in the configuration.`);
    if (problems.length > 0) await postNotice(tx, first.origin.address, problems.join("\n"));

    const isEmpty = !text && files.length > 0 && files.every((file) => file.problem);
    if (!agent || isEmpty) return { fate: `not passed on. ${problems.join(" ")}` };
    return passOn(tx, this.#turns, agent, { ...first, message: { ...first.message, text } }, files);
  }
}

function isUnmentioned(album: HeldMessage[]): boolean {
  return album.every((held) => held.lacksMention);
}

/** The message with the rest of its album. Empty once it has been passed on with an earlier one, or stopped. */
async function albumOf(tables: Tables, inboxId: number): Promise<HeldMessage[]> {
  const held = await tables.held.find(inboxId);
  if (!held?.message.albumId) return held ? [held] : [];
  const others = await tables.held.in(conversationKey(held.origin.address));
  return others.filter(
    ({ message }) => message.albumId === held.message.albumId && message.sender.id === held.message.sender.id,
  );
}
