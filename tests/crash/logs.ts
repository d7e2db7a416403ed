// What the stand-ins saw. The checker gets this, and nothing from the gateway. A life is one start of the gateway.

export interface Logs {
  chats: ChatLog[];
  modelCalls: ModelCall[];
  /** One line for each run of the unsafe command, written by the command itself. */
  effects: string[];
  /** What people approved, each with how many lines `effects` had just before. */
  consents: { errand: string; after: number }[];
  /** The calls whose outcome the model was told is unknown. */
  unknownOutcomes: string[];
  /** Each send, model call or sign of a live command that came after the work had ended and the gateway was restarted. */
  afterTheEnd: string[];
}

export interface ChatLog {
  name: string;
  said: Said[];
  /** The bot's messages after their edits, oldest first. */
  shown: string[];
  /** For each of those, the life in which its last text was first seen. */
  seenIn: number[];
}

export interface Said {
  errand: string;
  /** How many messages the bot had sent by then. */
  after: number;
  life: number;
}

export interface ModelCall {
  errand: string;
  /** The name of a child, a card's worker, a round's participant or the like. Absent in the conversation's own turns. */
  task?: string;
  life: number;
  /** The length of its history, which the retries of one step share. */
  position: number;
  /** It got an error, or a stream that broke. */
  isFailed: boolean;
  /** It was answered in full, with the reply that ends its turn or task. */
  isLast: boolean;
  /** It was answered in full, with the words that end its errand. */
  isAnswer: boolean;
}
