import { expect, test } from "vitest";
import { bareHost, isAllowedHost, isPublicAddress, parseUrl } from "./guard.ts";
import { proxyFor } from "./proxy.ts";

const isPublic = (host: string) => isPublicAddress(bareHost(parseUrl(`http://${host}/`)));

test("special addresses are not public in any spelling", () => {
  const hosts = `127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 %31%32%37.0.0.1 ①②⑦。0。0。1 127.0.0.1. 0 10.1.2.3
    172.31.0.1 192.168.0.1 169.254.1.1 100.64.0.1 192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    [::] [::1] [::127.0.0.1] [::ffff:10.0.0.1] [::ffff:0:a00:1] [64:ff9b::a00:1] [64:ff9b:1::1] [2002:a00:1::]
    [2001::1] [2001:db8::1] [fc00::1] [fe80::1] [fec0::1] [ff02::1] [4000::1]`;
  expect(hosts.split(/\s+/).filter(isPublic)).toEqual([]);
  expect(["fe80::1%eth0", "", "name"].filter(isPublicAddress)).toEqual([]);
});

test.each(["93.184.216.34", "172.32.0.1", "100.128.0.1", "[2606:2800:220:1::1]"])("%s is public", (host) => {
  expect(isPublic(host)).toBe(true);
});

test.each([
  ["http://wiki.test:81/", "wiki.test", true],
  ["https://WIKI.test/", "wiki.test:443", true],
  ["http://[::1]:81/", "[::1]:81", true],
  ["http://wiki.test:81/", "wiki.test:80", false],
  ["http://a.wiki.test/", "wiki.test", false],
])("%s with the exception %s: %s", (url, entry, isAllowed) => {
  expect(isAllowedHost(new URL(url), [entry])).toBe(isAllowed);
});

test.each([
  ["https://a.test", { http: "h:1", https: "https://s:1" }, "https://s:1"],
  ["https://a.test", { http: "h:1" }, "http://h:1"],
  ["http://a.test", { https: "s:1" }, undefined],
  ["http://b.a.test", { http: "h:1", noProxy: "x, .A.test" }, undefined],
  ["http://ba.test.", { http: "h:1", noProxy: "a.test," }, "http://h:1"],
  ["http://a.test", { http: "h:1", noProxy: "a.test:81" }, "http://h:1"],
  ["http://a.test", { http: "h:1", noProxy: "*" }, undefined],
])("the proxy for %s with %j is %s", (url, settings, proxy) => {
  expect(proxyFor(new URL(url), settings)).toBe(proxy);
});
