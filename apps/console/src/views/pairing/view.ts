import { UserCheck } from "lucide-react";
import type { View } from "../../view.ts";

export const view: View = {
  path: "/pairing",
  title: "Pairing",
  icon: UserCheck,
  group: "Manage",
  order: 30,
  badge: (status) => status.pairingRequests,
  page: () => import("./page.tsx"),
};
