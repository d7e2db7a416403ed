import { Stamp } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/approvals",
  title: "Approvals",
  icon: Stamp,
  group: "Operate",
  order: 25,
  badge: (status) => status.approvals,
  page: () => import("./page.tsx"),
};
