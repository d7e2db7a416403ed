import { Anchor, SimpleGrid, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { PageHeader } from "../../ui/index.ts";
import { Files } from "./files.tsx";
import { FlowPage } from "./flow.tsx";
import { GoalPage } from "./goal.tsx";
import { Goals } from "./goals.tsx";
import { FlowList } from "./list.tsx";

export default function WorkflowsPage(): ReactNode {
  const [first, second] = useParams()["*"]?.split("/") ?? [];
  const id = first === "goals" ? second : first;
  if (!id) return <Lists />;
  const Page = first === "goals" ? GoalPage : FlowPage;
  return (
    <>
      <Anchor component={Link} to="/workflows" size="sm">
        ← All workflows
      </Anchor>
      <Page key={id} id={id} />
    </>
  );
}

function Lists(): ReactNode {
  return (
    <>
      <PageHeader title="Workflows" description="Fixed steps around agents, with checks and people in the loop." />
      <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
        <FlowList />
        <Stack>
          <Goals />
          <Files />
        </Stack>
      </SimpleGrid>
    </>
  );
}
