import { McpServers } from "@switchyard/tools";
import type { Services } from "../services.ts";
import type { Feature } from "./feature.ts";

export function mcpFeature({ config, log, redact }: Services): Feature {
  const servers = new McpServers(log);
  return {
    tools({ id }) {
      // A run may hold settings from before a reload, and must not bring their servers back.
      const agent = config().agents.get(id);
      return agent?.mcpServers.length ? servers.tools(agent) : [];
    },
    async lateTool({ id }, name) {
      const agent = config().agents.get(id);
      return agent && servers.toolNamed(agent, name);
    },
    knownTools: (agent) => servers.knownTools(agent),
    notices: () => servers.notices(config().agents).map((notice) => ({ ...notice, message: redact(notice.message) })),
    applyConfig: () => servers.reconcile(config().agents),
    stop: () => servers.stop(),
  };
}
