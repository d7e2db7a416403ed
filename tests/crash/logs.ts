// What the stand-ins saw. The checker gets this, and nothing from the gateway.

export interface Logs {
  chats: ChatLog[];
  modelCalls: ModelCall[];
  /** One line for each run of the unsafe command, written by the command itself. */
  effects: string[];
  /** The calls whose outcome the model was told is unknown. */
  unknownOutcomes: string[];
  /** Each send, model call or sign of a live command that came after the work had ended and the gateway was restarted. */
  afterTheEnd: string[];
}

export interface ChatLog {
  name: string;
  /** The errands, each with how many messages the bot had sent by then. */
  said: { errand: string; after: number }[];
  /** The bot's messages after their edits, oldest first. */
  shown: string[];
}

export interface ModelCall {
  errand: string;
  /** The name of a child, a card's worker or the like. Absent in the conversation's own turns. */
  task?: string;
  /** Counts the gateway's starts. */
  life: number;
  /** The length of its history, which the retries of one step share. */
  position: number;
  /** It was answered in full, with the reply that ends its turn or task. */
  isLast: boolean;
}
