import { ScrollText } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/logs",
  title: "Logs",
  icon: ScrollText,
  group: "Observe",
  order: 20,
  page: () => import("./page.tsx"),
};
