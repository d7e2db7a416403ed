// The tables as the migrations leave them.
import type {
  Approval,
  CardStatus,
  DeliveryStatus,
  FailureClass,
  HookCall,
  RoundPhase,
  RunKind,
  RunStatus,
  WaitReason,
  Withheld,
} from "@switchyard/protocol";
import type { Generated, Insertable } from "kysely";

/** `behind` waits for the job before it in its lane. `parked` keeps its lane but holds no worker. */
export type JobState = "behind" | "ready" | "running" | "parked" | "dead";

/** For a `file`, the text is its name. A `draft` is Markdown that a later delivery will replace. */
export type DeliveryFormat = "markdown" | "plain" | "file" | "draft";

export type NewRow<Name extends keyof Schema> = Insertable<Schema[Name]>;

export interface Schema {
  lanes: { lane: string; size: number };
  jobs: {
    id: Generated<number>;
    kind: string;
    subject: string;
    lane: string;
    pool: string;
    priority: number;
    state: JobState;
    due_at: number;
    attempts: Generated<number>;
    fence: Generated<number>;
    lease_until: number | null;
    /** The node that claimed it last. Empty without a cluster. */
    holder: Generated<string>;
    error: string | null;
  };
  nodes: { id: string; joined_at: number; seen_at: number; report: string };
  sessions: {
    key: string;
    agent_id: string;
    audience: string;
    label: string;
    parent_key: string | null;
    root_key: string;
    context_from: Generated<number>;
    context: Generated<string>;
    /** Whose memory the conversation belongs to since it last started afresh. */
    private_to: string | null;
    choices: Generated<string>;
    active_at: number;
  };
  messages: {
    id: Generated<number>;
    agent_id: string;
    session_key: string;
    run_id: string;
    withheld: Withheld | null;
    /** Of the conversation up to and with this message. */
    summary: string | null;
    /** Its run's, as JSON and as `channel:id`. They are written when that run is removed. */
    audience: string | null;
    sender: string | null;
    at: number;
    body: string;
  };
  runs: {
    id: string;
    parent_id: string | null;
    root_id: string;
    agent_id: string;
    session_key: string;
    kind: RunKind;
    label: string;
    depth: number;
    status: RunStatus;
    origin: string;
    job_id: number;
    timeout_seconds: number | null;
    active_ms: Generated<number>;
    steps: Generated<number>;
    allowances: string;
    control: string;
    artifacts: string;
    failure: FailureClass | null;
    terms: string;
    waits_for: WaitReason | null;
    is_woken: Generated<number>;
    preview_id: number | null;
    result: string | null;
    error: string | null;
    created_at: number;
    started_at: number | null;
    ended_at: number | null;
  };
  spending: {
    scope: string;
    steps: number;
    tokens: number;
    unpriced_tokens: number;
    usd: number;
    ms: number;
    holds: number;
    held_tokens: number;
    held_usd: number;
    last_tokens: number;
    last_usd: number;
    extensions: number;
    warnings: number;
  };
  reservations: { run_id: string; body: string };
  cards: {
    id: Generated<number>;
    board: string;
    tenant: string | null;
    audience: string;
    assignee: string | null;
    status: CardStatus;
    priority: number;
    not_before: number;
    live_key: string | null;
    completed_at: number | null;
    body: string;
  };
  card_links: { parent_id: number; child_id: number };
  card_attempts: { id: Generated<number>; card_id: number; body: string };
  card_entries: { id: Generated<number>; card_id: number; kind: string; author: string; text: string; at: number };
  card_artifacts: { card_id: number; name: string; media_type: string; bytes: number; base64: string };
  workflows: { run_id: string; name: string; source: string; state: string };
  workflow_units: { run_id: string; key: string; body: string };
  teams: { id: Generated<number>; audience: string; is_live: number; body: string };
  team_messages: { id: Generated<number>; team_id: number; body: string };
  goals: { run_id: string; body: string };
  forecast_moves: { id: Generated<number>; round_id: number; at: number; body: string };
  letters: {
    id: Generated<number>;
    space: string;
    message_id: string;
    recipient: string;
    is_open: number;
    is_unread: number;
    body: string;
  };
  delivery_events: { id: Generated<number>; space: string; body: string };
  seats: { space: string; name: string; run_id: string; is_called: number };
  rounds: {
    id: Generated<number>;
    phase: RoundPhase;
    source: string;
    state: string;
    watch: string;
    result: string | null;
    created_at: number;
    closed_at: number | null;
  };
  round_events: {
    id: Generated<number>;
    round_id: number;
    kind: string;
    message_id: string | null;
    sender: string | null;
    at: number;
    body: string;
  };
  begun_calls: { run_id: string; call_id: string };
  deferred_calls: { id: Generated<number>; run_id: string; call_id: string; body: string };
  approvals: {
    id: Generated<number>;
    kind: Approval["kind"];
    status: Approval["status"];
    run_id: string;
    call_id: string;
    conversation: string;
    text: string;
    choices: string;
    stages: string;
    decisions: string;
    reply: string | null;
    delivery_ids: string;
    expiry_job_id: Generated<number>;
    created_at: number;
    expires_at: number;
  };
  run_inputs: {
    id: Generated<number>;
    run_id: string;
    report_of: string | null;
    taken: Generated<number>;
    body: string;
  };
  inbox: {
    id: Generated<number>;
    channel: string;
    account_id: string;
    dedupe_key: string;
    chat_id: string;
    message_id: string;
    sender_id: string;
    sender_name: string;
    excerpt: string;
    digest: string;
    run_id: string | null;
    fate: string;
    setting: string | null;
    received_at: number;
  };
  schedules: { id: Generated<number>; agent_id: string; body: string };
  schedule_occurrences: {
    id: Generated<number>;
    schedule_id: number;
    status: string;
    delivery_id: number | null;
    body: string;
  };
  held_messages: { inbox_id: number; conversation: string; body: string };
  notes: { id: Generated<number>; conversation: string; kept_for: string; body: string };
  marks: { scope: string; key: string; value: string };
  memory_files: { scope: string; path: string; stamp: string };
  memory_passages: {
    id: Generated<number>;
    scope: string;
    path: string;
    first_line: number;
    last_line: number;
    digest: string;
    text: string;
  };
  memory_vectors: { scope: string; model: string; digest: string; base64: string };
  memory_terms: { rowid: number; terms: string };
  message_terms: { rowid: number; terms: string };
  outbox: {
    id: Generated<number>;
    chat: string;
    address: string;
    run_id: string | null;
    replaces_id: number | null;
    status: DeliveryStatus;
    failures: Generated<number>;
    doubts: Generated<number>;
    tried_at: Generated<number>;
    message_ids: string;
    error: string | null;
    created_at: number;
    format: DeliveryFormat;
    buttons: string;
    text: string;
  };
  hook_calls: {
    id: Generated<number>;
    hook: string;
    status: HookCall["status"];
    key_digest: string | null;
    body_digest: string | null;
    target: string;
    run_id: string | null;
    card_id: number | null;
    error: string | null;
    repeats: Generated<number>;
    received_at: number;
  };
  outbox_files: { delivery_id: number; media_type: string; base64: string };
  buttons: { id: string; delivery_id: number; action: string; value: string; pressers: string; expires_at: number };
  pairing_requests: {
    channel: string;
    account_id: string;
    sender_id: string;
    sender_name: string;
    code: string;
    address: string;
    expires_at: number;
  };
  paired_senders: { channel: string; sender_id: string; account_id: string; sender_name: string; is_owner: number };
  events: { seq: Generated<number>; event: string; at: number; payload: string };
  audit: { id: Generated<number>; at: number; actor: string; action: string; detail: string; error: string | null };
  /** The model calls of runs that have been removed, by the quarter of an hour. */
  usage_totals: Omit<Schema["model_calls"], "id" | "run_id" | "root_id" | "origin_key"> & { calls: number };
  model_calls: {
    id: Generated<number>;
    run_id: string;
    agent_id: string;
    root_id: string;
    origin_key: string;
    model: string;
    input_tokens: number;
    output_tokens: number;
    cache_read_tokens: number;
    cache_write_tokens: number;
    usd: number | null;
    at: number;
  };
}
