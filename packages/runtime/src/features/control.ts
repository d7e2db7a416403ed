import { runsCommand } from "../control/runs-command.ts";
import type { Services } from "../services.ts";
import type { Feature } from "./feature.ts";

export function controlFeature(services: Services): Feature {
  return { commands: [runsCommand(services)] };
}
