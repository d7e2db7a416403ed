// The real gateway, with a courier that delays, duplicates and drops letters and receipts.
import { type GatewayOptions, startGateway } from "@switchyard/gateway";
import { seeded } from "./random.ts";

const LAST_ATTEMPT = 3;
const DROPPED = 0.05;
const DOUBLED = 0.05;
const LATE = 0.04;
const DELAYED = 0.1;

function unreliable(random: () => number, timeoutMs: number): GatewayOptions["courier"] {
  const delay = (): number => {
    const lot = random();
    if (lot < LATE) return Math.ceil(timeoutMs * (1 + random()));
    return lot < LATE + DELAYED ? Math.ceil(timeoutMs * 0.1 * random()) : 0;
  };
  return ({ leg, attempt }) => {
    // No gateway can deliver a letter whose every copy is destroyed. Every receipt can be.
    const isSpared = leg === "letter" && attempt === LAST_ATTEMPT;
    if (random() < DROPPED && !isSpared) return [];
    return random() < DOUBLED ? [delay(), delay()] : [delay()];
  };
}

const { env } = process;
const courier = unreliable(seeded(env.COURIER_SEED!), Number(env.COURIER_TIMEOUT_MS));
await startGateway({ home: env.SWITCHYARD_HOME!, env, version: "0.0.0", courier });
