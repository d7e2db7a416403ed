import { Workflow } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/workflows",
  title: "Workflows",
  icon: Workflow,
  group: "Orchestrate",
  order: 33,
  page: () => import("./page.tsx"),
};
