// One import: everything is read and checked first, and the configuration is written last.
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { setImmediate as nextTick } from "node:timers/promises";
import {
  type Config,
  createPrivateFile,
  createRedactor,
  type Env,
  homePaths,
  renderJsonSchema,
  replacePrivateFile,
} from "@switchyard/config";
import { adoptSchedule, type Calendar, loadCalendar } from "@switchyard/orchestration";
import { errorCode, errorMessage } from "@switchyard/protocol";
import { type FileLock, type PairedSender, type Store, StoreError, type Transaction } from "@switchyard/store";
import { type Conversation, findConversations, storeConversation } from "./data/conversations.ts";
import { type Copy, planCopies } from "./data/folders.ts";
import { findPairedPeople } from "./data/people.ts";
import { findSchedules, type PlannedSchedule } from "./data/schedules.ts";
import { findOccupant, makeCopy, unfinishedMark, writeSettingsFile } from "./destination.ts";
import { type Finding, Findings, ImportError, type ImportReport, type Moved } from "./report.ts";
import { type Converted, convertSettings } from "./settings/convert.ts";
import { isWithin, realPath, SourceHome } from "./source/home.ts";
import { nameLeftovers } from "./source/leftovers.ts";
import { listAt, sectionAt } from "./tree.ts";

/** The scope of the marks that say what has been imported. They are digests, so they name nobody. */
const MARKS = "import";
const FILES_PER_TICK = 200;

export interface ImportOptions {
  /** OpenClaw's folder, the folder around it, or its configuration file. */
  from: string;
  home: string;
  env: Env;
  isDryRun: boolean;
  /** Whether a home that has a configuration or data may be added to. */
  isForced: boolean;
  /** Creates the home, and throws if a gateway runs on it. */
  lockHome(): FileLock;
  openStore(config: Config): Promise<Store>;
  onProgress(text: string): void;
}

interface Plan extends Converted {
  copies: Copy[];
  people: PairedSender[];
  conversations: Conversation[];
  schedules: PlannedSchedule[];
  calendar: Calendar;
}

export async function importOpenClaw(options: ImportOptions): Promise<ImportReport> {
  const { home, isDryRun } = options;
  const findings = new Findings();
  const source = new SourceHome(options.from, options.env, findings);
  try {
    const plan = await makePlan(source, options);
    if (isDryRun) {
      const objection = objectionTo(options);
      if (objection) findings.warn(home, objection);
    } else {
      await carryOut(plan, options, findings);
    }
    const redact = createRedactor(plan.secrets);
    const shown = (list: Finding[]): Finding[] =>
      list.map(({ subject, reason }) => ({ subject: redact(subject), reason: redact(reason) }));
    const [leftBehind, warnings] = [shown(findings.leftBehind), shown(findings.warnings)];
    return { source: source.folder, home, isDryRun, moved: summarize(plan), leftBehind, warnings };
  } finally {
    source.close();
  }
}

async function makePlan(source: SourceHome, { home, env }: ImportOptions): Promise<Plan> {
  if (isWithin(source.folder, realPath(home))) {
    throw new ImportError(
      `The home ${home} lies in OpenClaw's folder, which must not change. Set SWITCHYARD_HOME elsewhere.`,
    );
  }
  const converted = convertSettings(source, home, env);
  const { agents, config } = converted;
  const copies = planCopies(source, converted, home);
  const people = findPairedPeople(source);
  const conversations = findConversations(source, agents, config);
  const calendar = await loadCalendar();
  const schedules = findSchedules({ source, config, conversations, calendar, now: Date.now() });
  nameLeftovers(source);
  return { ...converted, copies, people, conversations, schedules, calendar };
}

function objectionTo({ home, isForced }: ImportOptions): string | undefined {
  const occupant = isForced ? undefined : findOccupant(home);
  if (!occupant) return undefined;
  return (
    `The home ${home} already has ${occupant}. Set SWITCHYARD_HOME to a new folder, or add --force, ` +
    "which replaces the configuration, keeps a copy of it, and adds to the files and data that are there."
  );
}

async function carryOut(plan: Plan, options: ImportOptions, findings: Findings): Promise<void> {
  const { home } = options;
  const lock = options.lockHome();
  try {
    const objection = objectionTo(options);
    if (objection) throw new ImportError(objection);
    createPrivateFile(unfinishedMark(home), "Run `switchyard import` again to finish.\n");
    for (const [index, copy] of plan.copies.entries()) {
      if (index % FILES_PER_TICK === 0) {
        options.onProgress(`file ${index + 1} of ${plan.copies.length}`);
        await nextTick();
      }
      makeCopy(copy, findings);
    }
    await storeAll(plan, options, findings);
    replacePrivateFile(homePaths(home).schema, renderJsonSchema());
    for (const [file, text] of plan.files) writeSettingsFile(file, text, findings);
    rmSync(unfinishedMark(home));
  } catch (error) {
    if (!(error instanceof StoreError) && errorCode(error) === undefined) throw error;
    throw new ImportError(`The import stopped: ${errorMessage(error)}\nMend that and run it again, and it will go on.`);
  } finally {
    lock.release();
  }
}

async function storeAll(plan: Plan, options: ImportOptions, findings: Findings): Promise<void> {
  const store = await options.openStore(plan.config);
  const redact = createRedactor(plan.config.secrets);
  try {
    for (const [index, conversation] of plan.conversations.entries()) {
      options.onProgress(`conversation ${index + 1} of ${plan.conversations.length}`);
      const { key } = conversation.session;
      await store.transaction(async (tx) => {
        if (!(await isNew(tx, `conversation ${key}`))) return;
        if (await storeConversation(tx, conversation, plan.config, redact)) return;
        findings.leave(`the conversation ${key}`, "The home has its own conversation under that key.");
      });
    }
    await store.transaction(async (tx) => {
      for (const person of plan.people) {
        if (await isNew(tx, `person ${person.channel} ${person.accountId} ${person.senderId}`)) {
          await tx.pairing.pair(person);
        }
      }
      for (const { sourceId, schedule } of plan.schedules) {
        if (await isNew(tx, `schedule ${sourceId}`)) await adoptSchedule(tx, schedule, plan.calendar, store.now());
      }
    });
  } finally {
    await store.close();
  }
}

/** True once, so that a second import neither doubles a thing nor brings back one that has been removed. */
async function isNew(tx: Transaction, name: string): Promise<boolean> {
  const key = createHash("sha256").update(name).digest("hex");
  if (await tx.marks.get(MARKS, key)) return false;
  await tx.marks.set(MARKS, { [key]: "done" });
  return true;
}

function summarize({ settings, config, variables, copies, people, schedules, conversations }: Plan): Moved {
  return {
    agents: [...config.agents.keys()],
    accounts: config.accounts.map(({ connection }) => `${connection.channel}/${connection.accountId}`),
    providers: Object.keys(sectionAt(settings, "models", "providers")),
    mcpServers: Object.keys(sectionAt(settings, "mcp", "servers")),
    bindings: listAt(settings, "bindings").length,
    variables,
    files: copies.filter(({ kind }) => kind !== "folder").length,
    people: people.length,
    schedules: schedules.length,
    conversations: conversations.length,
    messages: conversations.reduce((sum, { messages }) => sum + messages, 0),
  };
}
