import { Server } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/nodes",
  title: "Nodes",
  icon: Server,
  group: "Observe",
  order: 35,
  page: () => import("./page.tsx"),
};
