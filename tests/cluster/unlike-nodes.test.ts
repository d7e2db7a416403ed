// Nodes differ for a while whenever an edit goes round them, and for longer when one has a fault of its own.
import { eventually, gate, queryPostgres, serve, startYard } from "@switchyard/testkit";
import { describe, expect, test } from "vitest";
import { bindUser, withAgents } from "../home.fixture.ts";
import { answer, asked, said } from "../scripts.ts";

describe.skipIf(!process.env.TEST_POSTGRES_URL)("nodes that differ", () => {
  test("a turn for an agent that one node lacks is left to the node that has it", async () => {
    const busy = gate();
    await using yard = await startYard({
      store: "postgres",
      config(config, self) {
        withAgents({ main: {}, extra: {} })(config, self);
        config.bindings = [bindUser("extra", 2)];
        config.agents.defaults.maxConcurrent = 1;
      },
      script: (request) => (said(request) === "slow" ? busy.opened.then(() => "done") : answer(request)),
    });
    yard.user(1).says("slow");
    await asked(yard, (request) => said(request) === "slow");
    await yard.addNode({
      config(config, self) {
        withAgents({ main: {} })(config, self);
        config.bindings = [];
      },
    });

    // The only free slot is on the node that lacks the agent.
    yard.user(2).says("hello");
    const passedOn = "select from jobs where kind = 'run' and fence > 2";
    await eventually("the turn to be passed on", async () => (await queryPostgres(yard.storeUrl!, passedOn)).length);
    busy.open();

    await yard.idle();
    expect(yard.user(2).received()).toEqual(["re: hello"]);
  });

  test("a node that lacks an account leaves its sends to the node that holds it", async () => {
    await using yard = await startYard({ store: "postgres" });
    const query = (text: string) => queryPostgres(yard.storeUrl!, text);
    const holders = "select from nodes where report like '%receiving%'";
    await eventually("the account to be reported", async () => (await query(holders)).length);
    await yard.addNode({ config: (config) => (config.channels.telegram.enabled = false) });
    // A later try that succeeds would hide one that failed, so the database keeps count.
    await query(`create table failed_sends (error text);
      create rule note_failure as on update to outbox where new.error is not null
        do also insert into failed_sends values (new.error)`);

    const users = Array.from({ length: 12 }, (_, index) => yard.user(index + 1));
    for (const user of users) {
      user.says("/whoami");
      await user.sees("You:");
    }
    expect(await query("select error from failed_sends")).toEqual([]);
  });

  test("a node that cannot reach the platform lets another have the account", async () => {
    const nowhere = await serve(() => {});
    await nowhere.close();
    await using yard = await startYard({
      store: "postgres",
      script: answer,
      config: (config) => (config.channels.telegram.apiRoot = nowhere.url),
    });
    await eventually("its failure", async () => (await yard.call("channels.list", {}))[0]?.state === "reconnecting");
    await yard.addNode({ config: (config) => (config.channels.telegram.apiRoot = yard.telegram.url) });

    yard.user(1).says("hello");
    await yard.idle();
    expect(yard.user(1).received()).toEqual(["re: hello"]);
  });
});
