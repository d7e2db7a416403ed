import { RUN_EVENTS } from "../../gateway/index.ts";

export const RUN_CHANGES = [...RUN_EVENTS, "run.controlled", "run.restarted"] as const;
