import { FileCog } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/config",
  title: "Configuration",
  icon: FileCog,
  group: "Manage",
  order: 40,
  badge: (status) => status.config.diagnostics.filter(({ severity }) => severity === "error").length,
  page: () => import("./page.tsx"),
};
