// What every sandbox sees of the host: enough to run programs, and nobody's files.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { isWithin, realPathOf } from "./paths.ts";

export const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin";

const PROGRAMS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
const SETTINGS = [
  "alternatives",
  "fonts",
  "group",
  "ld.so.cache",
  "localtime",
  "mime.types",
  "nsswitch.conf",
  "os-release",
  "passwd",
  "protocols",
  "services",
  "hosts",
  "ssl/openssl.cnf",
];
/** Names and trust. The folders of private keys beside these stay out. */
const NETWORK_SETTINGS = [
  "resolv.conf",
  "gai.conf",
  "ssl/certs",
  "ssl/cert.pem",
  "ca-certificates",
  "crypto-policies",
  "pki/ca-trust",
  "pki/tls/certs",
  "pki/tls/cert.pem",
];
/** Commands inherit these, so what they name must be there. */
const CERTIFICATE_VARIABLES = ["SSL_CERT_DIR", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"];

/** To be mounted read-only, where they exist. */
export function systemPaths(hasNetwork: boolean): string[] {
  const settings = [...SETTINGS, ...(hasNetwork ? NETWORK_SETTINGS : [])].map((name) => join("/etc", name));
  const paths = [...PROGRAMS, ...settings, ...nodePaths(process.execPath, homedir())];
  const certificates = (hasNetwork ? CERTIFICATE_VARIABLES : [])
    .map((name) => process.env[name] ?? "")
    .filter((path) => isAbsolute(path) && !paths.some((mounted) => isWithin(mounted, path)));
  return [...paths, ...certificates].filter((path) => existsSync(path));
}

/** Node with its npm and libraries, or the program alone where its folder is also somebody's own. */
export function nodePaths(program: string, userHome: string): string[] {
  if (PROGRAMS.some((folder) => isWithin(folder, program))) return [];
  const home = realPathOf(userHome) ?? userHome;
  const bin = dirname(program);
  const prefix = dirname(bin);
  const isOwnFolder = basename(bin) === "bin" && !isWithin(prefix, home) && dirname(prefix) !== home;
  return isOwnFolder ? [bin, join(prefix, "lib")] : [program];
}
