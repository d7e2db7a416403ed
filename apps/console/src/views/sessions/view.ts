import { MessagesSquare } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/sessions",
  title: "Sessions",
  icon: MessagesSquare,
  group: "Operate",
  order: 35,
  page: () => import("./page.tsx"),
};
