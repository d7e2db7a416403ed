// Where nodes that should be alike are not. The doctor and `status` say the same.
import type { NodeReport } from "@switchyard/protocol";
import { listOf } from "../doctor/wording.ts";
import type { Unshared } from "./marks.ts";

export interface Peer {
  id: string;
  report: Pick<NodeReport, "version" | "digests">;
}

export interface Difference {
  message: string;
  remedy: string;
}

export function versionDifference(peers: readonly Peer[]): Difference | undefined {
  const camps = campsOf(peers, ({ version }) => version);
  if (camps.size < 2) return undefined;
  const versions = [...camps].map(([version, ids]) => `${version} on ${listOf(ids)}`).join("; ");
  return { message: `The gateways' versions differ: ${versions}.`, remedy: "Upgrade the older ones, one at a time." };
}

export function configurationDifference(peers: readonly Peer[]): Difference | undefined {
  const sections = new Set(peers.flatMap(({ report }) => Object.keys(report.digests ?? {})));
  const sectionsBySplit = new Map<string, string[]>();
  for (const section of [...sections].sort()) {
    const camps = [...campsOf(peers, ({ digests }) => digests?.[section] ?? "").values()];
    if (camps.length < 2) continue;
    const split = camps.map(listOf).join(" against ");
    sectionsBySplit.set(split, [...(sectionsBySplit.get(split) ?? []), section]);
  }
  if (sectionsBySplit.size === 0) return undefined;
  const splits = [...sectionsBySplit].map(([split, names]) => `${names.join(", ")} (${split})`);
  return {
    message: `The gateways' configurations differ in ${splits.join("; ")}.`,
    remedy: "Give every home the same files, or a run's behaviour depends on the gateway that takes it.",
  };
}

export function sharingDifference(unshared: readonly Unshared[]): Difference | undefined {
  if (unshared.length === 0) return undefined;
  const folders = listOf(unshared.map(({ folder }) => folder));
  const nodes = listOf([...new Set(unshared.flatMap(({ nodeIds }) => nodeIds))]);
  return {
    message: `Agents' files are not on a shared volume: what ${nodes} wrote cannot be seen in ${folders}.`,
    remedy: "Mount one volume there on every gateway, or files and memory depend on the gateway that takes a run.",
  };
}

function campsOf(peers: readonly Peer[], sideOf: (report: Peer["report"]) => string): Map<string, string[]> {
  const camps = new Map<string, string[]>();
  for (const { id, report } of peers) camps.set(sideOf(report), [...(camps.get(sideOf(report)) ?? []), id]);
  return camps;
}
