import { Anchor, Box, Breadcrumbs, Grid, NavLink, ScrollArea, Text } from "@mantine/core";
import { FileText, Folder, FolderOpen } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { Link } from "react-router";
import { usePaged } from "../../gateway/index.ts";
import { EmptyState, Loaded, Loading, LoadMore, Panel, useParam } from "../../ui/index.ts";

// The editor is loaded when a file is opened.
const OpenFile = lazy(() => import("./file.tsx"));

const FILE_EVENTS = ["tool.finished", "run.ended", "audit.recorded"] as const;

const linkTo = (place: { folder: string } | { file: string }): string => `?${new URLSearchParams(place)}`;

function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1000).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function Workspace({ agentId }: { agentId: string }): ReactNode {
  const [file] = useParam("file");
  const [chosenFolder] = useParam("folder");
  const folder = file ? file.split("/").slice(0, -1).join("/") : chosenFolder;
  // No event tells of a change that is made on disk.
  const entries = usePaged(
    "files.list",
    { agentId, path: folder },
    { by: "offset", pageSize: 200, refreshOn: FILE_EVENTS, everyMs: 5000 },
  );

  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 4, lg: 3.5 }}>
        <Panel flush title="Files">
          {folder && <Trail folder={folder} />}
          <ScrollArea.Autosize scrollbars="y" mah={{ base: file ? 170 : 480, md: "max(320px, 100dvh - 330px)" }}>
            <Loaded query={entries} empty={<EmptyState icon={FolderOpen} title="This folder is empty" />}>
              {(list) =>
                list.map(({ name, path, isFolder, size }) => (
                  <NavLink
                    key={path}
                    component={Link}
                    to={linkTo(isFolder ? { folder: path } : { file: path })}
                    px="md"
                    active={path === file}
                    label={name}
                    styles={{ label: { overflowWrap: "anywhere" } }}
                    leftSection={isFolder ? <Folder size={16} /> : <FileText size={16} />}
                    rightSection={
                      !isFolder && (
                        <Text size="xs" c="dimmed">
                          {formatSize(size)}
                        </Text>
                      )
                    }
                  />
                ))
              }
            </Loaded>
            <LoadMore list={entries} />
          </ScrollArea.Autosize>
        </Panel>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 8, lg: 8.5 }}>
        {file ? (
          <Suspense fallback={<Loading />}>
            <OpenFile
              key={file}
              agentId={agentId}
              path={file}
              changedAt={entries.data?.find(({ path }) => path === file)?.changedAt}
            />
          </Suspense>
        ) : (
          <Box visibleFrom="md">
            <Panel>
              <EmptyState icon={FileText} title="Choose a file">
                AGENTS.md and SOUL.md tell the agent how to work. USER.md and MEMORY.md hold what it knows of its owner.
              </EmptyState>
            </Panel>
          </Box>
        )}
      </Grid.Col>
    </Grid>
  );
}

function Trail({ folder }: { folder: string }): ReactNode {
  const names = folder.split("/");
  return (
    <Breadcrumbs px="md" py="xs" separatorMargin={6} bg="var(--yard-sunken)">
      {["Workspace", ...names].map((name, depth) => (
        <Anchor key={depth} component={Link} size="sm" to={linkTo({ folder: names.slice(0, depth).join("/") })}>
          {name}
        </Anchor>
      ))}
    </Breadcrumbs>
  );
}
