import { ShieldCheck } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/audit",
  title: "Audit",
  icon: ShieldCheck,
  group: "Observe",
  order: 30,
  page: () => import("./page.tsx"),
};
