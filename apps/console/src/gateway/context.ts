import { onlineManager, QueryClient } from "@tanstack/react-query";
import { createContext, useContext } from "react";
import { CallError, Connection } from "./connection.ts";
import { Refresher } from "./refresher.ts";

export interface Gateway {
  connection: Connection;
  queries: QueryClient;
  refresher: Refresher;
}

export const GatewayContext = createContext<Gateway | undefined>(undefined);

export function useGateway(): Gateway {
  const gateway = useContext(GatewayContext);
  if (!gateway) throw new Error("This component must be inside GatewayContext");
  return gateway;
}

function mayPass(error: Error): boolean {
  return error instanceof CallError && (error.code === "unavailable" || error.code === "rate_limited");
}

export function createGateway(): Gateway {
  const connection = new Connection();
  const queries = new QueryClient({
    defaultOptions: {
      queries: { retry: (failures, error) => failures < 2 && mayPass(error), refetchOnWindowFocus: false },
      // A change fails at once without a connection, rather than happen by surprise later.
      mutations: { networkMode: "always" },
    },
  });
  // Queries pause while the socket is down, and refetch when it is back.
  onlineManager.setEventListener((setOnline) => connection.onState(() => setOnline(connection.state.phase === "live")));
  connection.onState(() => {
    if (!("role" in connection.state)) queries.clear();
  });
  connection.onEvent(({ event }) => {
    if (event === "events.expired") void queries.invalidateQueries();
  });
  return { connection, queries, refresher: new Refresher(queries) };
}
