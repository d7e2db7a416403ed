// Measures the list of runs with 10,000 of them loaded. Usage: npx tsx tests/console/measure-scrolling.ts
import { loadavg } from "node:os";
import { eventually, startYard } from "@switchyard/testkit";
import { launchChromium } from "./chromium.ts";
import { seedRuns } from "./seed.ts";

const RUNS = 10_000;
const FRAMES = 300;
const PIXELS_PER_FRAME = 60;

const yard = await startYard();
const browser = await launchChromium();
try {
  await seedRuns(yard, RUNS);
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  await page.goto((await yard.call("signin.create", {})).url.replace("/#", "/runs#"));
  const list = page.getByRole("navigation", { name: "Runs" });
  const reachedEnd = async () => {
    await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    return list.getByText("Run 1", { exact: true }).count();
  };
  await eventually("every page to load", reachedEnd, 120_000);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")!.value * 1000;
  };
  const before = await busyMs();
  const gaps = await list.evaluate(
    async (element, { frames, pixels }) => {
      const times: number[] = [];
      while (times.length <= frames) {
        times.push(await new Promise(requestAnimationFrame));
        element.scrollBy(0, -pixels);
      }
      return times.slice(1).map((time, index) => time - times[index]!);
    },
    { frames: FRAMES, pixels: PIXELS_PER_FRAME },
  );
  gaps.sort((a, b) => a - b);
  console.table({
    "rows in the page": await list.getByRole("link").count(),
    "main thread CPU per frame, ms": ((await busyMs()) - before) / FRAMES,
    "median frame, ms": gaps[FRAMES * 0.5],
    "95th percentile frame, ms": gaps[FRAMES * 0.95],
    "load average": loadavg()[0],
  });
} finally {
  await browser.close();
  await yard[Symbol.asyncDispose]();
}
