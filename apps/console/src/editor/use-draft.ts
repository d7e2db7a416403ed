// An unsaved edit of a versioned text. It outlives its view, in memory only, because a text may hold a secret.
import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

export interface Versioned {
  text: string;
  version: string;
}

interface Edit {
  text: string;
  /** What the edit began from. */
  base: Versioned;
}

export interface Draft {
  /** With `\n` between lines, as are the two below. */
  text: string;
  base: Versioned;
  saved: Versioned;
  /** With the line endings that the file has. */
  textToSave: string;
  isChanged: boolean;
  /** Someone else has saved since the edit began. */
  isOvertaken: boolean;
  change: (text: string) => void;
  /** Goes on with this text, as an edit of what is saved now. */
  rebase: (text: string) => void;
  /** Says that this was saved. What was typed meanwhile stays an edit. */
  settle: (stored: Versioned) => void;
  discard: () => void;
}

function plain({ text, version }: Versioned): Versioned {
  return { text: text.replace(/\r\n?/g, "\n"), version };
}

/** In any view, not only the one that is open. */
export function hasDrafts(cache: QueryClient): boolean {
  return cache.getQueriesData({ queryKey: ["draft"] }).some(([, edit]) => edit);
}

/** The component that calls this must be keyed by `name`. */
export function useDraft(name: string, file: Versioned): Draft {
  const cache = useQueryClient();
  const key = ["draft", name];
  const [kept, setKept] = useState(() => cache.getQueryData<Edit | null>(key));
  // Our own save stands in for the file until that has been read again.
  const [own, setOwn] = useState<Versioned & { replaces: string }>();
  if (own && own.replaces !== file.version) setOwn(undefined);
  const saved = plain(own ?? file);
  const edit = kept && kept.text !== saved.text ? kept : undefined;
  const { text, base } = edit ?? { text: saved.text, base: saved };

  function keep(next: Edit | null): void {
    const changed = next && next.text !== next.base.text ? next : null;
    cache.setQueryDefaults(["draft"], { gcTime: Infinity });
    cache.setQueryData(key, changed);
    setKept(changed);
  }

  return {
    text,
    base,
    saved,
    textToSave: file.text.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text,
    isChanged: edit !== undefined,
    isOvertaken: base.version !== saved.version,
    change: (next) => keep({ text: next, base }),
    rebase: (next) => keep({ text: next, base: saved }),
    settle(stored) {
      if (stored.version !== file.version) setOwn({ ...stored, replaces: file.version });
      keep(edit ? { text, base: plain(stored) } : null);
    },
    discard: () => keep(null),
  };
}
