// Decides what the picture shows. However many bindings there are, it has a bounded number of boxes.
import type { AccountStatus, MethodResult } from "@switchyard/protocol";
import { accountKey, type Binding, describeMatch } from "./bindings.ts";
import { exampleFor, questionSearch } from "./question.ts";

export const MAX_ROWS = 8;

export interface Box {
  id: string;
  title: string;
  detail: string;
  /** Where a click leads. */
  to?: string;
  state?: AccountStatus["state"];
  isFallback?: boolean;
}

export interface Track {
  from: string;
  to: string;
}

export interface Picture {
  /** Accounts, bindings and agents. */
  columns: Box[][];
  tracks: Track[];
  /** The ids of the three boxes that the tested message passes. */
  lit: string[];
}

export interface Routes {
  accounts: AccountStatus[];
  bindings: Binding[];
  agents: Pick<MethodResult<"agents.list">[number], "id" | "name" | "isDefault" | "models">[];
}

export interface Tested {
  account: string;
  /** Absent if it takes the default route. */
  bindingIndex: number | undefined;
  agentId: string;
}

type Bundle = [Binding, ...Binding[]];

const DEFAULT_ROUTE: Box = { id: "default", title: "Default route", detail: "no binding matches", isFallback: true };

const NO_CHANNEL: Box = {
  id: "none",
  title: "No channel",
  detail: "connect one",
  to: "/setup/channel",
  isFallback: true,
};

const accountOf = ({ match }: Binding): string => accountKey(match.channel, match.accountId);
const accountBoxId = (key: string): string => `account:${key}`;
const agentBoxId = (id: string): string => `agent:${id.toLowerCase()}`;
const bindingBoxId = (index: number): string => `binding:${index}`;

export function drawRoutes({ accounts, bindings, agents }: Routes, tested?: Tested): Picture {
  const states = new Map(accounts.map(({ channel, accountId, state }) => [accountKey(channel, accountId), state]));
  const known = new Set([...states.keys(), ...(tested ? [tested.account] : [])]);
  function accountsFor(key: string): string[] {
    const covered = key.endsWith("/*") ? [...known].filter((other) => other.startsWith(key.slice(0, -1))) : [];
    return covered.length > 0 ? covered : [key];
  }
  const keys = [...new Set([...known, ...[...new Set(bindings.map(accountOf))].flatMap(accountsFor)])];
  const bundles = bundle(bindings, tested?.bindingIndex);

  const tracks = [
    ...bundles.flatMap(([first]) => [
      ...accountsFor(accountOf(first)).map((key) => ({ from: accountBoxId(key), to: bindingBoxId(first.index) })),
      { from: bindingBoxId(first.index), to: agentBoxId(first.agentId) },
    ]),
    ...[...known].map((key) => ({ from: accountBoxId(key), to: DEFAULT_ROUTE.id })),
    ...agents.filter((agent) => agent.isDefault).map(({ id }) => ({ from: DEFAULT_ROUTE.id, to: agentBoxId(id) })),
  ];
  const via = tested?.bindingIndex === undefined ? DEFAULT_ROUTE.id : bindingBoxId(tested.bindingIndex);
  const lit = tested ? [accountBoxId(tested.account), via, agentBoxId(tested.agentId)] : [];

  const standIns = new Map<string, string>();
  function fold(boxes: Box[], noun: string): Box[] {
    if (boxes.length <= MAX_ROWS + 1) return boxes;
    const shown = boxes.filter(({ id }, row) => row < MAX_ROWS || lit.includes(id));
    const hidden = boxes.filter((box) => !shown.includes(box));
    for (const { id } of hidden) standIns.set(id, noun);
    return [...shown, { id: noun, title: `${hidden.length} more`, detail: noun, isFallback: true }];
  }
  const accountBoxes = keys.map((key) => accountBox(key, states.get(key)));
  const columns = [
    accountBoxes.length > 0 ? fold(accountBoxes, "accounts") : [NO_CHANNEL],
    [...fold(bundles.map(bundleBox), "routes"), DEFAULT_ROUTE],
    fold(agents.map(agentBox), "agents"),
  ];
  const folded = tracks.map(({ from, to }) => ({ from: standIns.get(from) ?? from, to: standIns.get(to) ?? to }));
  return { columns, tracks: [...new Map(folded.map((track) => [`${track.from} ${track.to}`, track])).values()], lit };
}

/** When there are many, those from one account to one agent share a box. The winner keeps its own. */
function bundle(bindings: Binding[], winner: number | undefined): Bundle[] {
  const bundles = new Map<string | number, Bundle>();
  for (const binding of bindings) {
    const isAlone = bindings.length <= MAX_ROWS || binding.index === winner;
    const key = isAlone ? binding.index : `${accountOf(binding)} ${binding.agentId}`;
    const others = bundles.get(key);
    if (others) others.push(binding);
    else bundles.set(key, [binding]);
  }
  return [...bundles.values()];
}

function bundleBox([first, ...others]: Bundle): Box {
  const id = bindingBoxId(first.index);
  if (others.length === 0) {
    const to = questionSearch(exampleFor(first));
    return { id, title: describeMatch(first), detail: `bindings[${first.index}]`, to };
  }
  const to = `?${new URLSearchParams({ find: accountOf(first), agent: first.agentId })}`;
  return { id, title: `${(others.length + 1).toLocaleString()} bindings`, detail: `to ${first.agentId}`, to };
}

function accountBox(key: string, state: Box["state"]): Box {
  const [channel = "", account = ""] = key.split("/");
  const name = account === "*" ? "any account" : account;
  return { id: accountBoxId(key), title: channel, detail: state ? name : `${name}, off`, state, isFallback: !state };
}

function agentBox({ id, name, models }: Routes["agents"][number]): Box {
  return { id: agentBoxId(id), title: name || id, detail: models[0] ?? "", to: `/agents/${encodeURIComponent(id)}` };
}
