// The gateway's side of the interface, in memory, for testing an adapter alone.
import type { Inbound, Press } from "@switchyard/protocol";
import type { ChannelPorts, Listener, MarkChanges, WebhookHandler } from "./channel.ts";

export class TestGateway implements ChannelPorts, Listener {
  readonly commands = [
    { name: "stop", description: "Stop the work in hand" },
    { name: "model", description: "Show or choose the model", argument: "A model's name" },
  ];
  proxy: ChannelPorts["proxy"] = {};
  readonly stored = new Map<string, string>();
  /** Copies included. */
  readonly accepted: Inbound[] = [];
  readonly presses: Press[] = [];
  readonly warnings: string[] = [];
  readonly webhooks = new Map<string, WebhookHandler>();
  identity: string | undefined;
  /** Runs before anything is stored. Replace it to hold or fail a commit. */
  beforeCommit = async (_messages: Inbound[]): Promise<void> => {};

  readonly marks = {
    get: async (key: string) => this.stored.get(key),
    list: async (prefix: string) => new Map([...this.stored].filter(([key]) => key.startsWith(prefix))),
    set: async (changes: MarkChanges) => {
      for (const [key, value] of Object.entries(changes)) {
        if (value === null) this.stored.delete(key);
        else this.stored.set(key, value);
      }
    },
  };

  async accept(messages: Inbound[], marks: MarkChanges = {}): Promise<void> {
    await this.beforeCommit(messages);
    this.accepted.push(...messages);
    await this.marks.set(marks);
  }

  async press(press: Press): Promise<string> {
    await this.beforeCommit([]);
    this.presses.push(press);
    return `pressed ${press.buttonId}`;
  }

  serve(path: string, handler: WebhookHandler): void {
    this.webhooks.set(path, handler);
  }

  receiving(identity: string): void {
    this.identity = identity;
  }

  warn(message: string): void {
    this.warnings.push(message);
  }
}
