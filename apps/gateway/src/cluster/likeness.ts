// Keeps up what the others need to compare themselves with this node, and says in `status` how they differ.
import type { Config } from "@switchyard/config";
import { errorMessage, type StatusNotice } from "@switchyard/protocol";
import type { Feature, Services } from "@switchyard/runtime";
import type { Cluster } from "@switchyard/store";
import { configurationDifference, sharingDifference, versionDifference } from "./differences.ts";
import { HomeDigests } from "./home-digests.ts";
import { findUnshared, foldersToMark, leaveMark, removeMark } from "./marks.ts";

const BEATS_PER_LOOK = 15;

export class Likeness implements Feature {
  readonly #services: Services;
  readonly #cluster: Cluster;
  readonly #home: HomeDigests;
  #homeDigests: Record<string, string> = {};
  #marked: { config: Config; folders: string[] } | undefined;
  #looking: Promise<void> | undefined;
  #beats = 0;

  /** Call before joining, so that no member is ever without its marks. */
  static async start(services: Services, cluster: Cluster): Promise<Likeness> {
    const likeness = new Likeness(services, cluster);
    await likeness.#look();
    cluster.signals.on("beat", likeness.#onBeat);
    return likeness;
  }

  private constructor(services: Services, cluster: Cluster) {
    this.#services = services;
    this.#cluster = cluster;
    this.#home = new HomeDigests(services.config().home);
  }

  digests(): Record<string, string> {
    return { ...this.#services.config().sectionDigests, ...this.#homeDigests };
  }

  async notices(): Promise<StatusNotice[]> {
    const nodes = this.#cluster.nodes();
    if (nodes.length < 2) return [];
    const others = nodes.map(({ id }) => id).filter((id) => id !== this.#cluster.nodeId);
    const unshared = await findUnshared(this.#marked?.folders ?? [], others);
    return [sharingDifference(unshared), versionDifference(nodes), configurationDifference(nodes)].flatMap((found) =>
      found ? { severity: "warning", subject: "cluster", message: `${found.message} ${found.remedy}` } : [],
    );
  }

  /** The marks go only once the node has left. A mark that stays is cleared away by the others. */
  async close(): Promise<void> {
    this.#cluster.signals.off("beat", this.#onBeat);
    await this.#cluster.leave();
    await this.#looking;
    await Promise.allSettled((this.#marked?.folders ?? []).map((folder) => removeMark(folder, this.#cluster.nodeId)));
  }

  /** A beat never waits for the disk, which may be a network's. */
  readonly #onBeat = (): void => {
    if (++this.#beats % BEATS_PER_LOOK !== 0 && this.#marked?.config === this.#services.config()) return;
    this.#looking ??= this.#look().finally(() => {
      this.#looking = undefined;
    });
  };

  async #look(): Promise<void> {
    const config = this.#services.config();
    const known = this.#marked?.config === config ? this.#marked.folders : undefined;
    const folders = known ?? (await foldersToMark(config));
    this.#marked = { config, folders };
    const memberIds = this.#cluster.nodes().map(({ id }) => id);
    for (const folder of folders) {
      await leaveMark(folder, this.#cluster.nodeId, memberIds).catch((error: unknown) => {
        if (known) return;
        this.#services.log.warn({}, `${folder} cannot be marked, so it will seem unshared: ${errorMessage(error)}`);
      });
    }
    this.#homeDigests = await this.#home.read();
  }
}
