// Outside programs that do a run's work over the Agent Client Protocol.
import type { Services } from "../../services.ts";
import type { Feature } from "../feature.ts";
import { harnessNotices, isForHarness, noteStartDecision } from "./admission.ts";
import { OtherSeats } from "./other-seats.ts";
import { Seats } from "./seats.ts";

export function harnessFeature(services: Services): Feature {
  const seats = new Seats();
  const others = new OtherSeats(services.store.cluster, seats);
  // The run may have been ended on another node.
  services.store.signals.on("event", ({ event, payload }) => {
    if (event === "run.ended") seats.noteEnd(payload.sessionKey, payload.runId);
  });
  return {
    driverOf(who) {
      if (!isForHarness(who)) return undefined;
      return async (journal, setting, host) => {
        const { drive } = await import("./driver.ts");
        return drive({ journal, setting, host }, seats, others);
      };
    },
    async onEvent(tx, { event, payload }) {
      if (event === "approval.changed" && payload.status !== "pending") await noteStartDecision(tx, payload);
    },
    notices: () => [...services.config().agents.values()].flatMap(harnessNotices),
    stop: () => seats.endAll(),
  };
}
