import { MessageSquare } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/chat",
  title: "Chat",
  icon: MessageSquare,
  group: "Operate",
  order: 20,
  page: () => import("./page.tsx"),
};
