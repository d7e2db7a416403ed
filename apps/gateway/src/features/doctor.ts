import type { Env } from "@switchyard/config";
import type { MethodHandlers } from "@switchyard/protocol";
import type { Store } from "@switchyard/store";

/** The checks are loaded when they are first asked for. */
export function doctorFeature(gateway: { home: string; env: Env; store: Store }): MethodHandlers<"doctor.run"> {
  return {
    async "doctor.run"({ offline }) {
      const { runDoctor } = await import("../doctor/index.ts");
      return { findings: await runDoctor({ ...gateway, isOffline: offline }) };
    },
  };
}
