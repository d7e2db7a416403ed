import type { Config } from "@switchyard/config";
import { followProxy } from "@switchyard/net";
import { errorMessage } from "@switchyard/protocol";
import { StartError } from "./start-error.ts";

export function prepareNetwork({ proxy }: Config): Promise<void> {
  return followProxy(proxy).catch((error: unknown) => {
    throw new StartError(
      `HTTPS_PROXY or HTTP_PROXY cannot be used (${errorMessage(error)}). Write it as http://host:port, or unset it.`,
    );
  });
}
