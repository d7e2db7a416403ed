import { Stethoscope } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/doctor",
  title: "Doctor",
  icon: Stethoscope,
  group: "Observe",
  order: 40,
  page: () => import("./page.tsx"),
};
