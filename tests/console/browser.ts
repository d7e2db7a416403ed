// The console in a real Chromium. A test fails on any page error, policy violation or request to another origin.
import type { Yard } from "@switchyard/testkit";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { test as base, expect } from "vitest";
import { executablePath, launchChromium } from "./chromium.ts";

export interface OpenOptions extends BrowserContextOptions {
  /** `false` leaves the page at the sign-in form. */
  signIn?: boolean;
}

/** Opens a view in a fresh browser profile, signed in by a link. */
export type Open = (yard: Yard, path?: string, options?: OpenOptions) => Promise<Page>;

const GATEWAY_AWAY = /^WebSocket connection to|net::ERR_(CONNECTION|EMPTY|SOCKET)/;

function watch(page: Page, origin: string, faults: string[]) {
  page.on("pageerror", (error) => faults.push(`Page error: ${error.stack}`));
  page.on("dialog", (dialog) => {
    faults.push(`Dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("console", (message) => {
    // A test may stop its gateway.
    const isGatewayAway = GATEWAY_AWAY.test(message.text());
    if (message.type() === "error" && !isGatewayAway) faults.push(`Console error: ${message.text()}`);
  });
  page.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) faults.push(`Request to ${url.href}`);
  });
}

const withBrowser = base.extend<{ browser: Browser; open: Open }>({
  browser: [
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: "file" },
  ],
  open: async ({ browser }, use) => {
    const faults: string[] = [];
    await use(async (yard, path = "/", { signIn = true, ...options } = {}) => {
      const { origin } = new URL(yard.gateway.url.replace(/^ws/, "http"));
      const page = await browser.newPage({
        viewport: { width: 1360, height: 860 },
        reducedMotion: "reduce",
        ...options,
      });
      watch(page, origin, faults);
      // A view may still be loading when its test ends, and would report the gateway's end as a fault.
      yard.closeFirst(async () => {
        page.removeAllListeners("console").removeAllListeners("pageerror");
        await page.context().close();
      });
      const hash = signIn ? new URL((await yard.call("signin.create", {})).url).hash : "";
      await page.goto(origin + path + hash);
      if (signIn) await page.locator("#content").waitFor();
      return page;
    });
    expect(faults).toEqual([]);
  },
});

if (!executablePath)
  console.warn("The console's tests are skipped: no chromium is on the PATH, and CHROMIUM is not set.");

/** `test("…", async ({ open }) => …)`. Without Chromium, each test is reported as skipped. */
// oxlint-disable-next-line vitest/valid-title, vitest/no-disabled-tests, vitest/expect-expect -- this declares no test
export const test = withBrowser.skipIf(!executablePath);
