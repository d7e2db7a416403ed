// What belongs in the chat before it is in the transcript: messages that wait their turn, and answers being written.
import type { TranscriptItem } from "@switchyard/protocol";
import { useEffect, useState } from "react";
import { type Paged, useConnectionState, useEvent } from "../../gateway/index.ts";

interface Unsaved {
  role: "user" | "assistant";
  runId: string;
  text: string;
  /** The newest item of the transcript when this began. */
  afterId: number;
}

interface UnsavedMessages {
  messages: Unsaved[];
  /** Call it as it was when the message was sent, since the transcript may grow before the reply comes. */
  noteSent: (runId: string, text: string) => void;
}

export function useUnsaved(sessionKey: string, transcript: Paged<TranscriptItem>): UnsavedMessages {
  const [unsaved, setUnsaved] = useState<Unsaved[]>([]);
  const items = transcript.data ?? [];
  const afterId = items[0]?.id ?? 0;

  useEvent(["chat.delta"], ({ payload: { runId, text, restart, ...payload } }) => {
    if (payload.sessionKey !== sessionKey) return;
    setUnsaved((all) => {
      const draft = all.find((message) => message.role === "assistant" && message.runId === runId);
      // A page opened in the middle of an answer has missed its beginning.
      const begun = restart ? { text: "", afterId } : (draft ?? { text: "…", afterId });
      const grown: Unsaved = { role: "assistant", runId, text: begun.text + text, afterId: begun.afterId };
      return draft ? all.map((message) => (message === draft ? grown : message)) : [...all, grown];
    });
  });

  useEvent(["run.ended"], ({ payload }) => {
    if (payload.sessionKey !== sessionKey) return;
    // Only once the transcript has caught up, so that the answer does not blink.
    void Promise.resolve(transcript.refetch()).then(() =>
      setUnsaved((all) => all.filter(({ runId }) => runId !== payload.runId)),
    );
  });

  // Pieces sent while the socket is down are lost, and a draft must not join what came before and after them.
  const { phase } = useConnectionState();
  useEffect(() => setUnsaved((all) => all.filter(({ role }) => role === "user")), [phase]);

  function isSaved({ role, runId, text, afterId: since }: Unsaved): boolean {
    const later = items.filter((item) => item.id > since && item.runId === runId && item.role === role);
    return later.some((item) => role === "user" || item.text.includes(text.trim().slice(-200).replace(/^…/, "")));
  }

  return {
    messages: unsaved.filter((message) => !isSaved(message)),
    noteSent: (runId, text) => setUnsaved((all) => [...all, { role: "user", runId, text, afterId }]),
  };
}
