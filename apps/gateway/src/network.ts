// Every SDK calls the global fetch, so one dispatcher gives models and channels the same proxy and patience.
import type { Config } from "@switchyard/config";
import { errorMessage } from "@switchyard/protocol";
import { StartError } from "./start-error.ts";

/** Node's own dispatcher gives up on a server that is silent for this long. */
const BUILT_IN_PATIENCE_SECONDS = 300;

export class Network {
  readonly #proxy: Config["proxy"];
  #isInstalled = false;

  constructor(proxy: Config["proxy"]) {
    this.#proxy = proxy;
  }

  /** Loads a dispatcher of our own only once a configuration needs one. */
  async prepareFor(config: Config): Promise<void> {
    const { http = "", https = "", noProxy = "" } = this.#proxy;
    if (this.#isInstalled || !(http || https || hasSlowProvider(config))) return;
    this.#isInstalled = true;
    const { EnvHttpProxyAgent, setGlobalDispatcher } = await import("undici");
    try {
      // Models and channels keep deadlines of their own.
      const patience = { headersTimeout: 0, bodyTimeout: 0 };
      setGlobalDispatcher(
        new EnvHttpProxyAgent({ httpProxy: withScheme(http), httpsProxy: withScheme(https), noProxy, ...patience }),
      );
    } catch (error) {
      throw new StartError(
        `HTTPS_PROXY or HTTP_PROXY cannot be used (${errorMessage(error)}). Write it as http://host:port, or unset it.`,
      );
    }
  }
}

function hasSlowProvider(config: Config): boolean {
  return config.longestProviderTimeoutSeconds >= BUILT_IN_PATIENCE_SECONDS;
}

/** Other programs take a bare `host:port`, so people write it. */
function withScheme(proxy: string): string {
  return proxy === "" || proxy.includes("://") ? proxy : `http://${proxy}`;
}
