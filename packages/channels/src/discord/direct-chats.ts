import { type APIChannel, Routes } from "discord.js";
import type { Marks } from "../channel.ts";
import type { DiscordApi } from "./api.ts";

/** The id of the direct chat with a person. It never changes, and Discord objects to opening chats often. */
export async function directChatId(
  api: DiscordApi,
  marks: Marks,
  userId: string,
  signal: AbortSignal,
): Promise<string> {
  const key = `direct:${userId}`;
  const known = await marks.get(key);
  if (known !== undefined) return known;
  const { id } = await api.call<APIChannel>("post", Routes.userChannels(), { body: { recipient_id: userId }, signal });
  await marks.set({ [key]: id });
  return id;
}
