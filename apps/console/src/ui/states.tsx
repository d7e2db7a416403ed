import { Alert, Button, Center, Skeleton, Stack, Text, ThemeIcon } from "@mantine/core";
import { type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Paged } from "../gateway/index.ts";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  /** What would appear here, and how to make it. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <Stack align="center" gap={6} px="md" py={40} ta="center">
      <ThemeIcon variant="light" size={44} radius="xl" mb={6}>
        <Icon size={21} strokeWidth={1.7} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {children && (
        <Text size="sm" c="dimmed" maw={420} mb={6}>
          {children}
        </Text>
      )}
      {action}
    </Stack>
  );
}

export function Loading(): ReactNode {
  return (
    <Stack role="status" aria-label="Loading" gap="sm" p="md">
      <Skeleton height={14} width="35%" />
      <Skeleton height={14} width="80%" />
      <Skeleton height={14} width="60%" />
    </Stack>
  );
}

export function ErrorState({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  return (
    <Alert color="red" m="md" icon={<TriangleAlert size={18} />} title="This could not be loaded">
      <Text size="sm">{error.message}</Text>
      <Button mt="sm" size="xs" variant="default" onClick={() => void retry()}>
        Try again
      </Button>
    </Alert>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  /** Shown for an empty list. */
  empty?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** The loading, error and empty states of a query. Data that could not be refreshed stays, under the error. */
export function Loaded<Data>({ query: { data, error, refetch }, empty, children }: LoadedProps<Data>): ReactNode {
  const failure = error && <ErrorState error={error} retry={refetch} />;
  if (data === undefined) return failure ?? <Loading />;
  return (
    <>
      {failure}
      {empty && Array.isArray(data) && data.length === 0 ? empty : children(data)}
    </>
  );
}

export function LoadMore({ list, label = "Show more" }: { list: Paged<unknown>; label?: string }): ReactNode {
  if (!list.hasMore) return null;
  return (
    <Center p="sm">
      <Button variant="subtle" size="xs" loading={list.isLoadingMore} onClick={list.loadMore}>
        {label}
      </Button>
    </Center>
  );
}
