import { Stack } from "@mantine/core";
import type { Approval } from "@switchyard/protocol";
import { History, Stamp } from "lucide-react";
import type { ReactNode } from "react";
import { usePaged } from "../../gateway/index.ts";
import { ApprovalCard } from "../../ui/approval-card.tsx";
import { EmptyState, Loaded, LoadMore, PageHeader, Panel } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

const LIVE = { by: "before", refreshOn: ["approval.changed"] } as const;

export default function ApprovalsPage(): ReactNode {
  const pending = usePaged("approvals.list", {}, { ...LIVE, pageSize: 500 });
  const all = usePaged("approvals.list", { all: true }, LIVE);
  const settled = { ...all, data: all.data?.filter(({ status }) => status !== "pending") };
  const nothingWaits = (
    <EmptyState icon={Stamp} title="Nothing is waiting">
      An action that needs approval appears here, and so does an agent's question.
    </EmptyState>
  );
  const nothingSettled = !all.hasMore && <EmptyState icon={History} title="Nothing has been decided yet" />;

  return (
    <>
      <PageHeader title="Approvals" description="A decision covers exactly the action shown, once. Silence denies." />
      <Stack>
        <Panel title="Waiting" flush>
          <Loaded query={pending} empty={nothingWaits}>
            {/* Oldest first, so that a new request does not slide under the pointer. */}
            {(approvals) => <List approvals={approvals.toReversed()} />}
          </Loaded>
          <LoadMore list={pending} />
        </Panel>
        <Panel title="Settled" flush>
          <Loaded query={settled} empty={nothingSettled}>
            {(approvals) => <List approvals={approvals} />}
          </Loaded>
          <LoadMore list={all} />
        </Panel>
      </Stack>
    </>
  );
}

function List({ approvals }: { approvals: Approval[] }): ReactNode {
  return (
    <Rows>
      {approvals.map((approval) => (
        <Row key={approval.id}>
          <ApprovalCard approval={approval} />
        </Row>
      ))}
    </Rows>
  );
}
