// Reads whole lists, because the picture counts every binding and the search looks in all of them.
import type { RouteInput } from "@switchyard/protocol";
import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useConnection, useEvent } from "../../gateway/index.ts";
import type { Explanation } from "./bindings.ts";
import type { Routes } from "./picture.ts";

const PAGE_SIZE = 500;

async function readAll<Item>(read: (page: { limit: number; offset: number }) => Promise<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for (;;) {
    const page = await read({ limit: PAGE_SIZE, offset: items.length });
    items.push(...page);
    if (page.length < PAGE_SIZE) return items;
  }
}

export function useRoutes(): UseQueryResult<Omit<Routes, "accounts">> {
  const connection = useConnection();
  const query = useQuery({
    queryKey: ["routes"],
    async queryFn() {
      const [bindings, agents] = await Promise.all([
        readAll((page) => connection.call("bindings.list", page)),
        readAll((page) => connection.call("agents.list", page)),
      ]);
      return { bindings, agents };
    },
  });
  useEvent(["config.changed"], () => void query.refetch());
  return query;
}

export type Answer = Explanation & { input: RouteInput };

export function useAnswer(input: RouteInput | undefined): UseQueryResult<Answer | null> {
  const connection = useConnection();
  const query = useQuery({
    queryKey: ["route", input],
    placeholderData: keepPreviousData,
    async queryFn() {
      if (!input) return null;
      const explain = (page: object): Promise<Explanation> => connection.call("route.explain", { ...input, ...page });
      const [route, bindings] = await Promise.all([
        explain({ limit: 1 }),
        readAll(async (page) => (await explain(page)).bindings),
      ]);
      return { ...route, bindings, input };
    },
  });
  useEvent(["config.changed"], () => void query.refetch());
  return query;
}
