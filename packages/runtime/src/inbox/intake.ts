// From a platform's message to its fate, in one transaction, so that the adapter may then acknowledge it.
import type { MarkChanges } from "@switchyard/channels";
import type { Arrival, Inbound, Press } from "@switchyard/protocol";
import { conversationKey, type Fate, type HeldMessage, type Transaction } from "@switchyard/store";
import { type AccountName, marksScope } from "../accounts/account-key.ts";
import type { ChatCommand } from "../commands/command.ts";
import type { Commands } from "../commands/index.ts";
import type { Feature } from "../features/feature.ts";
import { pressButton } from "../outbox/buttons.ts";
import { postNotice } from "../outbox/post.ts";
import type { Turns } from "../runs/turns.ts";
import type { Services } from "../services.ts";
import type { Admission, Place } from "./access.ts";
import { countBotTurn, notePersonSpoke } from "./bot-loops.ts";
import { hold, overhear, passOn } from "./hold.ts";
import { Mentions } from "./mentions.ts";
import { requestPairing } from "./pairing.ts";
import { type Speaker, speakerOf } from "./speaker.ts";
import { standingOf } from "./standing.ts";

type Reception = Exclude<Admission, { kind: "admit" }> | { kind: "admit"; place: Place; speaker: Speaker };

export class Intake {
  readonly #services: Services;
  readonly #turns: Turns;
  readonly #commands: Commands;
  readonly #features: readonly Feature[];
  readonly #mentions: Mentions;

  constructor(services: Services, turns: Turns, commands: Commands, features: readonly Feature[]) {
    this.#services = services;
    this.#turns = turns;
    this.#commands = commands;
    this.#features = features;
    this.#mentions = new Mentions(services.log);
  }

  async accept(account: AccountName, messages: Inbound[], marks: MarkChanges = {}): Promise<void> {
    const { store, redact } = this.#services;
    for (const prepare of messages.flatMap((message) => this.#commands.parse(message)?.command.prepare ?? []))
      await prepare();
    return store.transaction(async (tx) => {
      for (const written of messages) {
        const quote = written.quote && { ...written.quote, text: redact(written.quote.text) };
        const message = { ...written, text: redact(written.text), quote };
        const id = await tx.inbox.add(message);
        if (id !== undefined) await tx.inbox.decide(id, await this.#decide(tx, id, message));
      }
      await tx.marks.set(marksScope(account), marks);
    });
  }

  /** A press counts only from someone who may talk there now. */
  press(press: Press): Promise<string> {
    return this.#services.store.transaction(async (tx) => {
      const id = await tx.inbox.add({ ...press, messageId: "", text: "(a button)" });
      if (id === undefined) return "This press has already been counted.";
      const reception = await this.#receive(tx, press);
      const answer =
        reception.kind === "admit"
          ? await pressButton(tx, this.#commands.buttonActions, reception.speaker, press.buttonId)
          : "You may not use this bot here.";
      const setting = reception.kind === "refuse" ? reception.setting : undefined;
      await tx.inbox.decide(id, { fate: `the press was answered: ${answer}`, setting });
      return answer;
    });
  }

  async #receive(tx: Transaction, arrival: Arrival): Promise<Reception> {
    const config = this.#services.config();
    const standing = await standingOf(tx, config, arrival);
    if (!standing)
      return { kind: "refuse", reason: "the account is not enabled", setting: `channels.${arrival.address.channel}` };
    const { admission } = standing;
    if (admission.kind !== "admit") return admission;
    return { ...admission, speaker: speakerOf(arrival, config, standing, admission.place) };
  }

  async #decide(tx: Transaction, id: number, message: Inbound): Promise<Fate> {
    const reception = await this.#receive(tx, message);
    if (reception.kind === "refuse") return this.#refuse(tx, message, reception.reason, reception.setting);
    if (reception.kind === "pair") {
      const reason = await requestPairing(tx, message, this.#services.store.now());
      return this.#refuse(tx, message, reason, `channels.${message.address.channel}.dmPolicy`);
    }
    if (message.isEdit && (await tx.inbox.isUnchanged(id, message))) return { fate: "the edit changed no text" };

    const { speaker, place } = reception;
    const { access } = speaker.account;
    if (access.allowBots && !message.sender.isBot) await notePersonSpoke(tx.marks, message.address);
    for (const feature of message.sender.isBot ? this.#features : []) {
      const objection = await feature.objectionToBot?.(message, tx);
      if (objection) return this.#refuse(tx, message, objection);
    }
    const command = this.#commands.parse(message);
    if (command) return this.#commands.obey(tx, speaker, command);

    const pending = this.#pending(id, message, speaker);
    const { isAddressed, text, albumId } = message;
    if (place.mentionSetting && !isAddressed && !this.#mentions.names(speaker.agent, text)) {
      const unmentioned = { ...pending, lacksMention: place.mentionSetting };
      // Only one message of an album has the caption, and so the mention.
      return albumId ? hold(tx, unmentioned) : overhear(tx, this.#turns, speaker, unmentioned);
    }
    const loop = message.sender.isBot ? await countBotTurn(tx.marks, message.address, pending.heldAt) : undefined;
    if (loop) return this.#refuse(tx, message, loop, `${access.setting}.allowBots`);
    const implied = await this.#impliedCommand(tx, message, speaker);
    if (implied) return this.#commands.obey(tx, speaker, { command: implied, args: text });
    return this.#queue(tx, pending, speaker);
  }

  async #impliedCommand(tx: Transaction, message: Inbound, speaker: Speaker): Promise<ChatCommand | undefined> {
    if (message.sender.isBot || message.isEdit || message.forwardedFrom !== undefined) return undefined;
    for (const feature of this.#features) {
      const command = await feature.commandIn?.(message, speaker, tx);
      if (command) return command;
    }
    return undefined;
  }

  #pending(inboxId: number, message: Inbound, { agent, origin, routedBy }: Speaker): HeldMessage {
    const heldAt = this.#services.store.now();
    return { inboxId, heldAt, message, agentId: agent.id, origin, routedBy, fetched: [], tries: 0 };
  }

  async #queue(tx: Transaction, pending: HeldMessage, { agent }: Speaker): Promise<Fate> {
    const { message, origin } = pending;
    const { address, attachments, unsupported } = message;
    if (unsupported && !message.text.trim() && attachments.length === 0) {
      await postNotice(tx, address, `I cannot read this ${unsupported}. Please write it as text.`);
      return this.#refuse(tx, message, `the ${unsupported} holds nothing that can be read`);
    }

    const { cap } = this.#services.config().queue;
    const heldCount = (await tx.held.in(conversationKey(address))).length;
    if (heldCount + (await this.#turns.countWaiting(tx, origin.sessionKey)) >= cap) {
      const notice = `My queue is full, with ${cap} waiting, so I am dropping further messages. Send them again later, or use /stop.`;
      const [last] = await tx.outbox.sentTo(address, { limit: 1 });
      if (last?.text !== notice) await postNotice(tx, address, notice);
      return this.#refuse(tx, message, "the session's queue is full", "messages.queue.cap");
    }
    return heldCount > 0 || attachments.length > 0 ? hold(tx, pending) : passOn(tx, this.#turns, agent, pending, []);
  }

  async #refuse(tx: Transaction, { address, sender }: Inbound, reason: string, setting?: string): Promise<Fate> {
    const from = { channel: address.channel, accountId: address.accountId, senderId: sender.id };
    await tx.events.append({ event: "message.refused", payload: { ...from, reason } });
    const fields = { ...from, chatId: address.chatId, setting };
    tx.afterCommit(() => this.#services.log.info(fields, `A message was not passed on: ${reason}`));
    return { fate: `refused: ${reason}`, setting };
  }
}
