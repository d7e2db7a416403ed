import { SimpleGrid } from "@mantine/core";
import type { ReactNode } from "react";
import { PageHeader } from "../../ui/index.ts";
import { Received } from "./received.tsx";
import { Undelivered } from "./undelivered.tsx";

export default function DeliveriesPage(): ReactNode {
  return (
    <>
      <PageHeader title="Deliveries" description="What has not reached its chat, and what became of what came in." />
      <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
        <Undelivered />
        <Received />
      </SimpleGrid>
    </>
  );
}
