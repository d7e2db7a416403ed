import { eventually, hasPostgres, startPostgres, startYard } from "@switchyard/testkit";
import { expect, test } from "vitest";
import { answer } from "../scripts.ts";
import { statusOf } from "./failover.fixture.ts";
import { startRelay } from "./failover.relay.ts";

test.skipIf(!hasPostgres())(
  "a gateway notices a network that has gone silent, goes on over new connections, and can be stopped meanwhile",
  async () => {
    await using postgres = await startPostgres();
    await using yard = await startYard({
      store: { serverUrl: postgres.url },
      start: false,
      script: answer,
      config: (config) => (config.store = { leaseSeconds: 3 }),
    });
    await using relay = await startRelay(yard.storeUrl!);
    yard.env.SWITCHYARD_STORE_URL = relay.url;
    await yard.start();
    yard.user(2).says("hello");
    await yard.idle();

    relay.silence();
    const update = yard.user(1).says("anyone?");
    await eventually("/readyz to fail", async () => (await statusOf(yard, "/readyz")) === 503);
    expect(yard.bot.updates.unconfirmed.map((each) => each.update_id)).toContain(update);
    relay.mend();
    await eventually("the answer", () => yard.user(1).received().join().includes("re: anyone?"), 60_000);

    relay.silence();
    expect(await yard.stop()).toBe(0);
  },
);
