// Every SDK can call the global fetch, so one dispatcher gives models and channels the same proxy.
import type { ProxySettings } from "@switchyard/protocol";

/** Like the dispatcher, it is the whole process's. */
const PROXIED = Symbol.for("switchyard.proxied");

export function isProxied(): boolean {
  return PROXIED in globalThis;
}

/** Loads nothing unless there is a proxy. Throws when its address cannot be used. */
export async function followProxy({ http = "", https = "", noProxy = "" }: ProxySettings): Promise<void> {
  if (isProxied() || !(http || https)) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import("undici");
  // Models and channels keep deadlines of their own.
  const patience = { headersTimeout: 0, bodyTimeout: 0 };
  setGlobalDispatcher(
    new EnvHttpProxyAgent({ httpProxy: withScheme(http), httpsProxy: withScheme(https), noProxy, ...patience }),
  );
  Object.assign(globalThis, { [PROXIED]: true });
}

/** Other programs take a bare `host:port`, so people write it. */
function withScheme(proxy: string): string {
  return proxy === "" || proxy.includes("://") ? proxy : `http://${proxy}`;
}
