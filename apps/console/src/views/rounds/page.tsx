import { Anchor } from "@mantine/core";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { EmptyState } from "../../ui/index.ts";
import { RoundList } from "./list.tsx";
import { RoundPage } from "./round.tsx";

export default function RoundsPage(): ReactNode {
  const [id] = useParams()["*"]?.split("/") ?? [];
  if (!id) return <RoundList />;
  return (
    <>
      <Anchor component={Link} to="/rounds" size="sm">
        ← All rounds
      </Anchor>
      {/^[1-9]\d*$/.test(id) ? (
        <RoundPage key={id} id={Number(id)} />
      ) : (
        <EmptyState icon={SearchX} title="This address names no round">
          A round has a number. Choose one from the list.
        </EmptyState>
      )}
    </>
  );
}
