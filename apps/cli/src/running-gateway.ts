// Whether a gateway runs on a home.
import { type GatewayAddress, readGatewayAddress } from "@switchyard/config";
import { errorCode, errorMessage } from "@switchyard/protocol";
import { CommandError } from "./exit.ts";

export function findRunningGateway(home: string): GatewayAddress | undefined {
  let address: GatewayAddress | undefined;
  try {
    address = readGatewayAddress(home);
  } catch (error) {
    throw new CommandError(errorMessage(error));
  }
  // A killed gateway leaves its address behind, and whatever took over its port must not get the token.
  return address && !isGone(address.pid) ? address : undefined;
}

function isGone(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}
