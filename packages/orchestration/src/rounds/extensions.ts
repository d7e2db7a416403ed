// What builds on rounds has its say here.
import type { RoundMessage } from "@switchyard/protocol";
import type { Round, Tables } from "@switchyard/store";
import { forecastExtension } from "./forecast/extension.ts";

export interface RoundExtension {
  /** More for a participant's turn. It must have a bound. */
  turnLines?(tables: Tables, round: Round, name: string): Promise<string[]>;
  /** More for the final delivery, before its gaps. */
  deliveryLines?(tables: Tables, round: Round): Promise<string[]>;
  /** What the participant must do first, while `objectionTo` would refuse all that the guard allows it. */
  precondition?(tables: Tables, round: Round, name: string): Promise<string | undefined>;
  /** A further reason to refuse a message that the guard would accept. */
  objectionTo?(tables: Tables, round: Round, message: RoundMessage): Promise<string | undefined>;
}

export const EXTENSIONS: readonly RoundExtension[] = [forecastExtension];
