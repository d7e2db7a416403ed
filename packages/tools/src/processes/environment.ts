// What a child process inherits from the gateway. Only named variables pass, so a new secret is safe unlisted.

const HARMLESS = [
  "PATH",
  "HOME",
  "USER",
  "LOGNAME",
  "SHELL",
  "TMPDIR",
  "TZ",
  "LANG",
  "LANGUAGE",
  "LC_ALL",
  "LC_COLLATE",
  "LC_CTYPE",
  "LC_MESSAGES",
  "LC_NUMERIC",
  "LC_TIME",
  "SSL_CERT_DIR",
  "SSL_CERT_FILE",
  "NODE_EXTRA_CA_CERTS",
  "NO_PROXY",
  "no_proxy",
];
const PROXIES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"];
/** A scheme, a host and a port. Anything more may be a credential. */
const BARE_ADDRESS = /^(\w+:\/\/)?[\w.:[\]-]+\/?$/;

/** `extra` is added as it is, and wins. */
export function childEnvironment(extra: Record<string, string>): Record<string, string> {
  const proxies = PROXIES.filter((name) => BARE_ADDRESS.test(process.env[name] ?? ""));
  const inherited = [...HARMLESS, ...proxies].flatMap((name): [string, string][] => {
    const value = process.env[name];
    return value === undefined ? [] : [[name, value]];
  });
  return { ...Object.fromEntries(inherited), ...extra };
}
