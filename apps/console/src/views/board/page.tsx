import { NativeSelect, SegmentedControl, TextInput } from "@mantine/core";
import { Plus, SquareKanban } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { useMethod } from "../../gateway/index.ts";
import { AgentFilter, useTypedParam } from "../../ui/filters.tsx";
import { ChangeButton, EmptyState, FullPage, Loaded, Loading, PageHeader, Panel, useParam } from "../../ui/index.ts";
import { CardDrawer } from "./drawer.tsx";
import { Grid } from "./grid.tsx";
import { useMover } from "./mover.tsx";
import { NewCard } from "./new-card.tsx";
import { type Filter, type Stats, whenCardsChange } from "./use-cards.ts";

const Dependencies = lazy(() => import("./dependencies.tsx"));

const DEFAULT_BOARD = "default";
const LAYOUTS = [
  { value: "columns", label: "Columns" },
  { value: "lanes", label: "Lanes" },
  { value: "graph", label: "Graph" },
];

export default function BoardPage(): ReactNode {
  const stats = useMethod("board.stats", {}, whenCardsChange());
  const [chosenBoard, chooseBoard] = useParam("board");
  const [layout, setLayout] = useParam("layout");
  const [cardId, setCardId] = useParam("card");
  const [assignee] = useParam("agent");
  const [tenant] = useParam("tenant");
  const [isCreating, setIsCreating] = useState(false);
  const { move, dialog } = useMover();

  const boards = [...new Set(stats.data?.map((row) => row.board))].sort();
  const board = chosenBoard || (boards.includes(DEFAULT_BOARD) ? DEFAULT_BOARD : (boards[0] ?? DEFAULT_BOARD));
  const filter: Filter = { board, assignee: assignee || undefined, tenant: tenant || undefined };
  const open = (id: number): void => setCardId(String(id));
  const newCard = (
    <ChangeButton leftSection={<Plus size={16} />} onClick={() => setIsCreating(true)}>
      New card
    </ChangeButton>
  );

  function content(all: Stats): ReactNode {
    if (layout === "graph") {
      return (
        <Suspense fallback={<Loading />}>
          <Dependencies key={JSON.stringify(filter)} filter={filter} selectedId={cardId} onOpen={open} />
        </Suspense>
      );
    }
    const shown = all.filter((row) => row.board === board && (!assignee || row.assignee === assignee));
    return <Grid filter={filter} stats={shown} hasLanes={layout === "lanes"} onOpen={open} onMove={move} />;
  }

  return (
    <>
      <FullPage>
        <PageHeader title="Board" description="Work that outlasts a conversation.">
          {boards.length > 0 && (
            <>
              <SegmentedControl aria-label="Layout" data={LAYOUTS} value={layout || "columns"} onChange={setLayout} />
              <NativeSelect
                aria-label="Board"
                data={[...new Set([...boards, board])]}
                value={board}
                onChange={(event) => chooseBoard(event.currentTarget.value)}
              />
              <AgentFilter />
              <TenantFilter />
              {newCard}
            </>
          )}
        </PageHeader>
        <Loaded query={stats} empty={<NoCards action={newCard} />}>
          {content}
        </Loaded>
      </FullPage>
      {cardId && (
        <CardDrawer
          id={Number(cardId)}
          isCovered={Boolean(dialog)}
          onOpen={open}
          onMove={move}
          onClose={() => setCardId(null)}
        />
      )}
      {isCreating && <NewCard filter={filter} onClose={() => setIsCreating(false)} />}
      {dialog}
    </>
  );
}

function NoCards({ action }: { action: ReactNode }): ReactNode {
  return (
    <div>
      <Panel>
        <EmptyState icon={SquareKanban} title="No cards yet" action={action}>
          A card is a piece of work for one agent. It starts when the cards that it waits for are done, and survives a
          restart. Make one here, with <code>/kanban</code> in a chat, or with <code>switchyard board</code>.
        </EmptyState>
      </Panel>
    </div>
  );
}

function TenantFilter(): ReactNode {
  const [tenant, type] = useTypedParam("tenant", (text) => text.trim().toLowerCase());
  return (
    <TextInput
      aria-label="Tenant"
      placeholder="Any tenant"
      w={110}
      value={tenant}
      onChange={(event) => type(event.currentTarget.value)}
    />
  );
}
