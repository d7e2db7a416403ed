import type { MethodResult } from "@switchyard/protocol";
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";

export const NAV_GROUPS = ["Operate", "Orchestrate", "Manage", "Observe"] as const;

/** What `views/<name>/view.ts` exports as `view`. */
export interface View {
  /** The view also gets every address below this one. */
  path: string;
  title: string;
  icon: LucideIcon;
  group: (typeof NAV_GROUPS)[number];
  /** Its place in the group. */
  order: number;
  /** A count to show beside the title, unless it is 0. */
  badge?: (status: MethodResult<"status">) => number;
  page: () => Promise<{ default: ComponentType }>;
}
