// Why a harness failed, and what to do about it.
import { clip, errorMessage, type FailureClass } from "@switchyard/protocol";
import type { Exit } from "../processes/group.ts";

const AUTH_REQUIRED = -32000;
const MAX_ERROR_CHARS = 600;

export const CHECK_COMMAND = "Check that its command and args under acp.harnesses start it in ACP mode.";

/** The message continues a sentence that begins with the harness's name. */
export class HarnessTrouble extends Error {
  readonly failure: FailureClass;

  constructor(failure: FailureClass, message: string) {
    super(message);
    this.failure = failure;
  }
}

export function exitTrouble({ code, signal, error }: Exit, command: string, cwd: string): HarnessTrouble {
  if (error) {
    const remedy = "Check that the folder exists.";
    return new HarnessTrouble("permanent", `could not be started in ${cwd} (${errorMessage(error)}). ${remedy}`);
  }
  if (code === 126 || code === 127) {
    const remedy = "Install it, or correct its command under acp.harnesses.";
    return new HarnessTrouble(
      "permanent",
      `could not be started: "${command}" is missing or not executable. ${remedy}`,
    );
  }
  const ending = signal ? `was ended by ${signal}` : `exited with status ${code}`;
  return new HarnessTrouble("crashed", `${ending}. Run "${command}" by hand to see why.`);
}

/** For an error that the harness gave as its answer, with secrets already masked. */
export function answeredTrouble(code: number, detail: string): HarnessTrouble {
  const said = clip(detail, MAX_ERROR_CHARS);
  if (code !== AUTH_REQUIRED) return new HarnessTrouble("transient", `answered with an error: ${said}`);
  const remedy = "Log in with its own command as the gateway's user, or put its key in its env under acp.harnesses.";
  return new HarnessTrouble("permanent", `needs a login (${said}). ${remedy}`);
}
