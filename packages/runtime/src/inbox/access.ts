// Who may talk. This comes before routing: a binding grants nothing.
import type { AccessRules, Inbound } from "@switchyard/protocol";

export type Admission =
  | { kind: "admit" }
  | { kind: "pair" }
  /** `reason` names the setting that decided. */
  | { kind: "refuse"; reason: string };

export function admit(message: Inbound, rules: AccessRules | undefined, isPaired: boolean): Admission {
  if (!rules) return { kind: "refuse", reason: "the account is no longer enabled" };
  if (rules.dmPolicy === "disabled") return { kind: "refuse", reason: "dmPolicy is disabled" };
  if (rules.allowFrom.includes("*") || rules.allowFrom.includes(message.sender.id)) return { kind: "admit" };
  if (rules.dmPolicy !== "pairing") return { kind: "refuse", reason: "the sender is not in allowFrom" };
  return { kind: isPaired ? "admit" : "pair" };
}
