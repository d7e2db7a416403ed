// The Web API's methods. Arguments arrive as form fields, so each is a string.
import { decode, pingsIn } from "./markup.ts";
import { type Block, type Fields, type Message, SLACK, type Stored, type Workspace } from "./workspace.ts";

export type Args = Record<string, string | undefined>;
type Method = (workspace: Workspace, args: Args) => Fields;

const READ = ["channels:read", "groups:read", "im:read", "mpim:read"];
const HISTORY = ["channels:history", "groups:history", "im:history", "mpim:history"];

/** The bot scopes that each method needs, to serve every kind of conversation. */
export const SLACK_SCOPES: Readonly<Record<string, readonly string[]>> = {
  "auth.test": [],
  "users.info": ["users:read"],
  "users.conversations": READ,
  "conversations.info": READ,
  "conversations.open": ["im:write"],
  "conversations.history": HISTORY,
  "conversations.replies": HISTORY,
  "chat.postMessage": ["chat:write"],
  "chat.postEphemeral": ["chat:write"],
  "chat.update": ["chat:write"],
  "files.getUploadURLExternal": ["files:write"],
  "files.completeUploadExternal": ["files:write"],
};

const TYPE_NAMES = { channel: "public_channel", group: "private_channel", im: "im", mpim: "mpim" };

export const METHODS: Readonly<Record<string, Method>> = {
  "auth.test": () => ({ team_id: SLACK.team, user: "switchyard", user_id: SLACK.botUser, bot_id: SLACK.botId }),

  "users.info"({ names }, { user = "" }) {
    const name = names.get(user);
    if (!name) return { error: "user_not_found" };
    return { user: { id: user, name: name.toLowerCase(), profile: { display_name: name, real_name: name } } };
  },

  "users.conversations"(workspace, args) {
    const types = (args.types ?? "public_channel").split(",");
    const listed = [...workspace.conversations].filter(([, { type }]) => types.includes(TYPE_NAMES[type]));
    const { items, ...paging } = page(listed, args);
    return { channels: items.map(([id]) => describe(workspace, id)), ...paging };
  },

  "conversations.info": (workspace, { channel = "" }) => ({ channel: describe(workspace, channel) }),

  "conversations.open"({ conversations }, { users }) {
    const [id] = [...conversations].find(([, { user }]) => user === users) ?? [];
    return id ? { channel: { id } } : { error: "user_not_found" };
  },

  "conversations.history": (workspace, args) =>
    messagePage(workspace, [], workspace.within(args.channel ?? "").reverse(), args),

  "conversations.replies"(workspace, args) {
    const root = workspace.find(args.channel ?? "", args.ts);
    if (!root) return { error: "thread_not_found" };
    return messagePage(workspace, [root], workspace.within(root.channel, args.ts), args);
  },

  "chat.postMessage"(workspace, args) {
    const { channel = "", text = "", thread_ts } = args;
    const content = contentOf(args);
    const error = faultIn(text, content.blocks);
    if (error) return { error };
    workspace.pings.push(...pingsIn(text, isOn(args.link_names) || args.parse === "full", content.blocks));
    const ts = workspace.say(channel, text, { user: SLACK.botUser, thread_ts, ...content });
    const stored = Object.assign(workspace.get(channel, ts), { isMrkdwn: args.mrkdwn !== "false" });
    return { channel, ts, message: workspace.view(stored, true) };
  },

  "chat.update"(workspace, args) {
    const { channel = "", ts = "", text = "" } = args;
    const stored = workspace.find(channel, ts);
    if (!stored) return { error: "message_not_found" };
    if (stored.message.user !== SLACK.botUser) return { error: "cant_update_message" };
    const content = contentOf(args);
    const error = Buffer.byteLength(text) > 4000 ? "msg_too_long" : faultIn(text, content.blocks);
    if (error) return { error };
    workspace.pings.push(...pingsIn(text, isOn(args.link_names) || args.parse !== "none", content.blocks));
    workspace.edit(channel, ts, { text, ...content });
    return { channel, ts, text, message: workspace.view(stored, true) };
  },

  "chat.postEphemeral"(workspace, { channel = "", user = "", text = "", thread_ts: thread }) {
    if (text === "") return { error: "no_text" };
    workspace.ephemerals.push({ channel, thread, user, text: decode(text) });
    return { message_ts: workspace.nextTs() };
  },

  "files.getUploadURLExternal"(workspace, { filename, length }) {
    if (!filename || !(Number(length) > 0)) return { error: "invalid_arguments" };
    const { id } = workspace.addFile({
      name: filename,
      mediaType: "application/octet-stream",
      bytes: new Uint8Array(),
    });
    return { file_id: id, upload_url: `${workspace.url}/upload/${id}` };
  },

  "files.completeUploadExternal"(workspace, { files = "[]", channel_id = "", thread_ts, initial_comment = "" }) {
    const shared = [];
    for (const { id } of JSON.parse(files) as { id: string }[]) {
      const file = workspace.files.get(id);
      if (!file?.bytes.length) return { error: "file_not_found" };
      shared.push(workspace.addFile(file, id));
    }
    workspace.pings.push(...pingsIn(initial_comment, false));
    workspace.say(channel_id, initial_comment, { user: SLACK.botUser, thread_ts, files: shared });
    return { files: shared };
  },
};

function isOn(flag: string | undefined): boolean {
  return flag === "true" || flag === "1";
}

function describe({ conversations }: Workspace, id: string): Fields {
  const { type, name, user } = conversations.get(id) ?? {};
  return { id, name, user, is_channel: type === "channel", is_im: type === "im", is_mpim: type === "mpim" };
}

/** What is left out is absent, so that an edit keeps the old. */
function contentOf({ blocks, metadata }: Args): Pick<Message, "blocks" | "metadata"> {
  return {
    ...(blocks && { blocks: JSON.parse(blocks) as Block[] }),
    ...(metadata && { metadata: JSON.parse(metadata) as Message["metadata"] }),
  };
}

function faultIn(text: string, blocks: Block[] = []): string | undefined {
  if (text.trim() === "" && blocks.length === 0) return "no_text";
  const isValid = ({ text: section, elements = [] }: Block): boolean =>
    (!section || (section.text.length > 0 && section.text.length <= 3000)) &&
    elements.length <= 25 &&
    new Set(elements.map((button) => button.action_id)).size === elements.length &&
    elements.every((button) => button.text.text.length <= 75 && button.value.length <= 2000);
  return blocks.every(isValid) ? undefined : "invalid_blocks";
}

function page<Item>(all: Item[], { cursor, limit }: Args): { items: Item[] } & Fields {
  const start = Number(cursor ?? 0);
  const end = start + Number(limit ?? 100);
  const has_more = end < all.length;
  return { items: all.slice(start, end), has_more, response_metadata: { next_cursor: has_more ? String(end) : "" } };
}

function messagePage(workspace: Workspace, always: Stored[], candidates: Stored[], args: Args): Fields {
  const [oldest, latest] = [Number(args.oldest ?? 0), Number(args.latest ?? Infinity)];
  const inRange = candidates.filter(({ message }) => Number(message.ts) > oldest && Number(message.ts) < latest);
  const { items, ...paging } = page(inRange, args);
  const messages = [...always, ...items].map((stored) => workspace.view(stored, isOn(args.include_all_metadata)));
  return { messages, ...paging };
}
