import { Grid, Stack } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import { useSearchParams } from "react-router";
import { useStatus } from "../../gateway/index.ts";
import { Loaded, PageHeader, Panel } from "../../ui/index.ts";
import { BindingList } from "./binding-list.tsx";
import { accountKey, winnerOf } from "./bindings.ts";
import { Diagram } from "./diagram.tsx";
import { drawRoutes, type Routes } from "./picture.ts";
import { readQuestion, toRouteInput } from "./question.ts";
import { Tester } from "./tester.tsx";
import { useAnswer, useRoutes } from "./use-routes.ts";

export default function RoutingPage(): ReactNode {
  const routes = useRoutes();
  const status = useStatus();
  return (
    <>
      <PageHeader title="Routing" description="Which agent answers a message, and why." />
      <Loaded query={routes}>
        {(lists) => <Loaded query={status}>{({ channels }) => <Routing {...lists} accounts={channels} />}</Loaded>}
      </Loaded>
    </>
  );
}

function Routing({ accounts, bindings, agents }: Routes): ReactNode {
  const [params] = useSearchParams();
  const question = readQuestion(params);
  const query = useAnswer(toRouteInput(question));
  const answer = query.data ?? undefined;
  const picture = useMemo(() => {
    const tested = answer && {
      account: accountKey(answer.input.channel, answer.input.accountId),
      bindingIndex: winnerOf(answer)?.index,
      agentId: answer.agentId,
    };
    return drawRoutes({ accounts, bindings, agents }, tested);
  }, [accounts, bindings, agents, answer]);

  return (
    <Grid>
      <Grid.Col span={{ base: 12, lg: 4 }} order={{ base: 1, lg: 2 }}>
        <Tester question={question} accounts={accounts} answer={query} />
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: 8 }} order={{ base: 2, lg: 1 }}>
        <Stack>
          <Panel flush>
            <Diagram picture={picture} />
          </Panel>
          <BindingList bindings={bindings} verdicts={answer?.bindings} />
        </Stack>
      </Grid.Col>
    </Grid>
  );
}
