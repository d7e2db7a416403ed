// How the tools that reach outside the gateway are set up for one agent.

export const EXEC_MODES = ["deny", "allowlist", "ask", "auto", "full"] as const;
export type ExecMode = (typeof EXEC_MODES)[number];

export interface ExecSettings {
  /**
   * `allowlist` refuses what the allowlist misses, and `ask` asks for it. `auto` runs what is sandboxed or
   * on the allowlist, and asks for the rest. `full` never asks.
   */
  mode: ExecMode;
  /** Each a program with any leading arguments, such as `ls` or `df -h`. */
  allowlist: string[];
  /** For a command that names no limit of its own, and the most that it may name. */
  timeoutSeconds: number;
  /** Variables that the operator gives every command. */
  env: Record<string, string>;
}

export const SANDBOX_MODES = ["auto", "off", "all"] as const;

export interface SandboxSettings {
  /** `auto`: wherever bubblewrap works. `all`: a command that cannot be sandboxed is refused. */
  mode: (typeof SANDBOX_MODES)[number];
  network: boolean;
  workspaceAccess: "rw" | "ro" | "none";
  /** Further absolute paths of the host that commands see, at the same place. */
  binds: { path: string; isWritable: boolean }[];
}

export interface FetchSettings {
  enabled: boolean;
  timeoutSeconds: number;
  /** Hosts that may be fetched although they are private, in lower case, each with an optional port. */
  allowHosts: string[];
}

/** `baseUrl` has no trailing slash. */
export type SearchSettings = { maxResults: number; baseUrl: string } & (
  | { provider: "brave"; apiKey: string }
  | { provider: "searxng" }
);

export interface McpServerSettings {
  /** Its tools are named `<name>__<tool>`. */
  name: string;
  transport:
    | { kind: "stdio"; command: string; args: string[]; env: Record<string, string>; cwd?: string }
    | { kind: "streamable-http" | "sse"; url: string; headers: Record<string, string> };
  /** By the server's own names for its tools, with `*`. */
  toolFilter: { include?: string[]; exclude: string[] };
  /** For one call. */
  timeoutSeconds: number;
}

export interface SkillSettings {
  /** Absolute folders of shared skills, the higher rank first. The workspace's `skills/` outranks them all. */
  folders: string[];
  /** The skills that the agent has. Absent: all. */
  only?: string[];
}

export interface ApprovalSettings {
  /** Tools whose every call needs approval, written as in a tool policy. */
  tools: string[];
  /** Who must approve, in order. A stage lists `channel:senderId` or `owners`, and any one of them decides it. */
  stages: string[][];
  /** How long a request or a question may go unanswered. */
  timeoutSeconds: number;
}
