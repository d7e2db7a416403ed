// Whether the gateways on one database are alike, and share the agents' folders with this home.
import { hostname } from "node:os";
import { type Config, readGatewayAddress } from "@switchyard/config";
import type { Finding } from "@switchyard/protocol";
import type { PostgresFacts } from "@switchyard/store/transfer";
import { configurationDifference, type Peer, sharingDifference, versionDifference } from "../cluster/differences.ts";
import { HomeDigests } from "../cluster/home-digests.ts";
import { findUnshared, foldersToMark } from "../cluster/marks.ts";
import { type Context, reporterFor } from "./check.ts";
import { listOf } from "./wording.ts";

const report = reporterFor("cluster");

export async function checkCluster({ home, config, postgres }: Context): Promise<Finding[]> {
  if (!config || !postgres || "problem" in postgres) return [];
  const { nodes } = postgres;
  const ids = nodes.map(({ id }) => id);
  const peers = servesHome(nodes, home) ? nodes : [...nodes, await homeAsPeer(config)];
  if (peers.length < 2) return [report.skipped("gateways", "No other gateway is running, so none was compared.")];

  const sharing = sharingDifference(await findUnshared(await foldersToMark(config), ids));
  const versions = versionDifference(nodes);
  const settings = configurationDifference(peers);
  return [
    versions
      ? report.warning("gateways", versions.message, versions.remedy)
      : report.ok("gateways", `Version ${nodes[0]?.report.version} runs on ${listOf(ids)}.`),
    sharing
      ? report.error("workspaces", sharing.message, sharing.remedy)
      : report.ok("workspaces", "Every gateway shares them with this home."),
    settings
      ? report.warning("configuration", settings.message, settings.remedy)
      : report.ok("configuration", "The same everywhere, as are workflows, specialists and shared skills."),
  ];
}

function servesHome(nodes: PostgresFacts["nodes"], home: string): boolean {
  const pid = readGatewayAddress(home)?.pid;
  return nodes.some((node) => node.report.pid === pid && node.report.host === hostname());
}

/** A home can be compared before its gateway joins. */
async function homeAsPeer({ home, sectionDigests }: Config): Promise<Peer> {
  const digests = { ...sectionDigests, ...(await new HomeDigests(home).read()) };
  return { id: "this home", report: { version: "", digests } };
}
