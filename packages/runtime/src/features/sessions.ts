import { agentsList } from "../tools/agents-list.ts";
import { message } from "../tools/message.ts";
import { sessionsHistory, sessionsList } from "../tools/sessions-read.ts";
import { sessionsSend } from "../tools/sessions-send.ts";
import { sessionsSpawn } from "../tools/sessions-spawn.ts";
import { subagents } from "../tools/subagents.ts";
import type { Feature } from "./feature.ts";

const TOOLS = [sessionsSpawn, subagents, sessionsList, sessionsHistory, sessionsSend, agentsList, message];

export const sessionsFeature: Feature = { tools: () => TOOLS };
