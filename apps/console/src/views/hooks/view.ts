import { Webhook } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/webhooks",
  title: "Webhooks",
  icon: Webhook,
  group: "Orchestrate",
  order: 65,
  page: () => import("./page.tsx"),
};
