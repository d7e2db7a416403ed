// How views read, change and follow the gateway. The protocol's declarations type every call.
import { notifications } from "@mantine/notifications";
import type { MethodInput, MethodName, MethodResult, SequencedEvent } from "@switchyard/protocol";
import {
  keepPreviousData,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useSyncExternalStore } from "react";
import type { Connection, ConnectionState } from "./connection.ts";
import { useGateway } from "./context.ts";

export type EventName = SequencedEvent["event"];
export type EventOf<Name extends EventName> = Extract<SequencedEvent, { event: Name }>;

export const RUN_EVENTS = ["run.queued", "run.started", "run.waiting", "run.stepped", "run.ended"] as const;

const STATUS_EVENTS: readonly EventName[] = [
  ...RUN_EVENTS,
  "approval.changed",
  "channel.changed",
  "config.changed",
  "model.failed",
  "pairing.requested",
  "pairing.approved",
  "delivery.failed",
  "delivery.changed",
  "job.abandoned",
  "audit.recorded",
];

export interface ReadOptions {
  refreshOn?: readonly EventName[];
  /** Narrows `refreshOn` to the events that concern this query. */
  refreshIf?: (event: SequencedEvent) => boolean;
  enabled?: boolean;
  /** Shows the last result while that of new parameters loads, as a search should. */
  keepPrevious?: boolean;
  /** For what changes with time alone. */
  everyMs?: number;
}

export function useConnection(): Connection {
  return useGateway().connection;
}

export function useConnectionState(): ConnectionState {
  const connection = useConnection();
  return useSyncExternalStore(connection.onState, () => connection.state);
}

/** False for the read-only token. */
export function useCanChange(): boolean {
  const state = useConnectionState();
  return "role" in state && state.role === "admin";
}

export function useEvent<Name extends EventName>(names: readonly Name[], handle: (event: EventOf<Name>) => void): void {
  const connection = useConnection();
  const onEvent = useEffectEvent((event: SequencedEvent) => {
    if (names.some((name) => name === event.event)) handle(event as EventOf<Name>);
  });
  useEffect(() => connection.onEvent((event) => onEvent(event)), [connection]);
}

function useRefresh(queryKey: unknown[], { refreshOn = [], refreshIf }: ReadOptions, requests?: number): void {
  const { refresher } = useGateway();
  useEvent(refreshOn, (event) => {
    if (refreshIf?.(event) ?? true) refresher.request(queryKey, requests);
  });
}

export function useMethod<Name extends MethodName>(
  name: Name,
  params: MethodInput<Name>,
  options: ReadOptions = {},
): UseQueryResult<MethodResult<Name>> {
  const connection = useConnection();
  const queryKey = [name, params];
  useRefresh(queryKey, options);
  return useQuery<MethodResult<Name>>({
    queryKey,
    queryFn: () => connection.call(name, params),
    enabled: options.enabled,
    refetchInterval: options.everyMs,
    ...(options.keepPrevious && { placeholderData: keepPreviousData }),
  });
}

export function useStatus(): UseQueryResult<MethodResult<"status">> {
  return useMethod("status", {}, { refreshOn: STATUS_EVENTS, everyMs: 15_000 });
}

export function useAgentIds(): string[] {
  return useStatus().data?.agents.map(({ id }) => id) ?? [];
}

type ListName = { [Name in MethodName]: MethodResult<Name> extends unknown[] ? Name : never }[MethodName];
export type ItemOf<Name extends ListName> = MethodResult<Name>[number];

export interface PagedOptions<Name extends ListName> extends ReadOptions {
  /** The parameter by which the method takes its next page. */
  by: keyof MethodInput<Name> & ("before" | "offset");
  pageSize?: number;
}

export interface Paged<Item> {
  /** Every item loaded so far. */
  data: Item[] | undefined;
  error: Error | null;
  refetch: () => unknown;
  hasMore: boolean;
  isLoadingMore: boolean;
  loadMore: () => void;
}

export function usePaged<Name extends ListName>(
  name: Name,
  params: MethodInput<Name>,
  { by, pageSize = 50, ...options }: PagedOptions<Name>,
): Paged<ItemOf<Name>> {
  const connection = useConnection();
  const queryKey = [name, params, pageSize];
  const query = useInfiniteQuery({
    queryKey,
    initialPageParam: {},
    queryFn: async ({ pageParam }): Promise<ItemOf<Name>[]> =>
      connection.call(name, { ...params, ...pageParam, limit: pageSize }),
    getNextPageParam: (page, pages): object | undefined => {
      const last = page[pageSize - 1];
      if (last === undefined) return undefined;
      return by === "before" && "id" in last ? { before: last.id } : { offset: pages.length * pageSize };
    },
    enabled: options.enabled,
    refetchInterval: options.everyMs,
    ...(options.keepPrevious && { placeholderData: keepPreviousData }),
  });
  const pages = query.data?.pages;
  useRefresh(queryKey, options, pages?.length);
  return {
    data: useMemo(() => pages?.flatMap((page) => page), [pages]),
    error: query.error,
    refetch: query.refetch,
    hasMore: query.hasNextPage,
    isLoadingMore: query.isFetchingNextPage,
    loadMore: () => void query.fetchNextPage(),
  };
}

export interface ChangeOptions<Name extends MethodName> {
  /** A notice to show when it worked. */
  done?: string;
  onSuccess?: (result: MethodResult<Name>, params: MethodInput<Name>) => void;
}

export function showError(error: Error): void {
  notifications.show({ color: "red", title: "That did not work", message: error.message, autoClose: 10_000 });
}

/** A refusal shows as a notice. Afterwards everything on the screen is read again. */
export function useChange<Name extends MethodName>(
  name: Name,
  { done, onSuccess }: ChangeOptions<Name> = {},
): UseMutationResult<MethodResult<Name>, Error, MethodInput<Name>> {
  const { connection, queries } = useGateway();
  return useMutation({
    mutationFn: (params: MethodInput<Name>) => connection.call(name, params),
    onError: showError,
    onSuccess: (result, params) => {
      if (done) notifications.show({ message: done });
      onSuccess?.(result, params);
    },
    onSettled: () => void queries.invalidateQueries(),
  });
}
