import { Badge, Grid, NavLink, ScrollArea, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { MethodResult } from "@switchyard/protocol";
import { History as HistoryIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { Diff } from "../../editor/diff.tsx";
import { useChange, useMethod, usePaged } from "../../gateway/index.ts";
import { ChangeButton, EmptyState, Loaded, LoadMore, Panel, RelativeTime } from "../../ui/index.ts";
import { Review } from "./review.tsx";

type ConfigFile = MethodResult<"config.get">;

export function History({ file, selectedId }: { file: ConfigFile; selectedId: number | undefined }): ReactNode {
  const history = usePaged("config.history", {}, { by: "before", refreshOn: ["config.changed"] });
  const shownId = selectedId ?? history.data?.[0]?.id;
  const empty = (
    <EmptyState icon={HistoryIcon} title="No versions yet">
      Each version that serves is kept here, whether it was saved in the console or on disk.
    </EmptyState>
  );
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <Panel flush title="Versions">
          <ScrollArea.Autosize mah={{ base: 240, md: "62dvh" }}>
            <Loaded query={history} empty={empty}>
              {(versions) =>
                versions.map(({ id, at, actor }, index) => (
                  <NavLink
                    key={id}
                    component={Link}
                    to={`/config/history/${id}`}
                    px="md"
                    active={id === shownId}
                    label={`Version ${id}`}
                    description={
                      <>
                        <RelativeTime at={at} /> · {actor}
                      </>
                    }
                    rightSection={index === 0 && <Badge variant="outline">Serving</Badge>}
                  />
                ))
              }
            </Loaded>
            <LoadMore list={history} />
          </ScrollArea.Autosize>
        </Panel>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 8 }}>
        {shownId !== undefined && (
          <Revision
            key={shownId}
            id={shownId}
            file={file}
            isSaved={history.data?.find(({ id }) => id === shownId)?.version === file.version}
          />
        )}
      </Grid.Col>
    </Grid>
  );
}

function Revision({ id, file, isSaved }: { id: number; file: ConfigFile; isSaved: boolean }): ReactNode {
  const revision = useMethod("config.revision", { id });
  const earlier = useMethod("config.history", { before: id, limit: 1 });
  // The file as it was when the diff was shown, so that a later save is not overwritten unseen.
  const [reviewed, setReviewed] = useState<ConfigFile>();
  const rollback = useChange("config.rollback", {
    onSuccess({ applied }) {
      if (!applied) return;
      setReviewed(undefined);
      notifications.show({ message: `Rolled back to version ${id}` });
    },
  });
  function review(): void {
    rollback.reset();
    setReviewed(file);
  }
  const action = (
    <ChangeButton size="xs" variant="default" disabled={isSaved || !revision.data} onClick={review}>
      Roll back to this
    </ChangeButton>
  );

  return (
    <Panel title={`Version ${id}`} action={action}>
      <Loaded query={revision}>
        {({ text }) => (
          <>
            <Loaded
              query={earlier}
              empty={<Change caption="The oldest version that is kept." before="" after={text} />}
            >
              {(versions) => versions.map((before) => <ChangeSince key={before.id} id={before.id} after={text} />)}
            </Loaded>
            {reviewed && (
              <Review
                title={`Roll back to version ${id}?`}
                action="Roll back"
                before={reviewed.text}
                after={text}
                change={rollback}
                onConfirm={() =>
                  rollback.mutate({ id, baseVersion: reviewed.version }, { onError: () => setReviewed(undefined) })
                }
                onClose={() => setReviewed(undefined)}
              />
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function ChangeSince({ id, after }: { id: number; after: string }): ReactNode {
  return (
    <Loaded query={useMethod("config.revision", { id })}>
      {({ text }) => <Change caption={`What it changed from version ${id}.`} before={text} after={after} />}
    </Loaded>
  );
}

function Change({ caption, before, after }: { caption: string; before: string; after: string }): ReactNode {
  return (
    <>
      <Text size="sm" c="dimmed" mb="sm">
        {caption}
      </Text>
      <Diff label="What this version changed" before={before} after={after} />
    </>
  );
}
