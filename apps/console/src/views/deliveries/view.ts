import { Send } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/deliveries",
  title: "Deliveries",
  icon: Send,
  group: "Observe",
  order: 15,
  badge: (status) => status.deliveries.undelivered,
  page: () => import("./page.tsx"),
};
