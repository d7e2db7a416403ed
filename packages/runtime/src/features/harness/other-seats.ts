// In a cluster, a session's harness may be running on another node.
import type { Cluster } from "@switchyard/store";
import { otherNodeIds, PeerCall } from "../../peers/peer-call.ts";
import type { Seats } from "./seats.ts";

/** A prompt that is under way. */
export interface PromptElsewhere {
  runId: string;
  /** Its node takes no work, and so will not go on with it. */
  isStranded: boolean;
}

export class OtherSeats {
  readonly #cluster: Cluster | undefined;
  readonly #vacate: PeerCall<string, string | undefined>;

  constructor(cluster: Cluster | undefined, seats: Seats) {
    this.#cluster = cluster;
    this.#vacate = new PeerCall(cluster, "harness", async (sessionKey: string) => {
      const seat = seats.find(sessionKey);
      if (seat?.exchange) return seat.runId;
      seats.end(sessionKey);
      if (seat) await seats.ended();
      return undefined;
    });
  }

  /** Ends the session's idle harnesses on the other nodes, since two processes must not have one session open. */
  async vacate(sessionKey: string): Promise<PromptElsewhere | undefined> {
    const answers = await this.#vacate.askEach(otherNodeIds(this.#cluster), sessionKey);
    for (const { id, report } of this.#cluster?.nodes() ?? []) {
      const runId = answers.get(id);
      if (runId) return { runId, isStranded: report.isDraining };
    }
    return undefined;
  }
}
