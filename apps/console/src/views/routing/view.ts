import { Split } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/routing",
  title: "Routing",
  icon: Split,
  group: "Manage",
  order: 20,
  page: () => import("./page.tsx"),
};
