import type { ReactNode } from "react";
import { useConnection } from "../../gateway/index.ts";
import { DownloadButton } from "../../ui/download-button.tsx";

const LABELS = { jsonl: "JSONL", md: "Markdown" };

export function ExportButton({ sessionKey, format }: { sessionKey: string; format: keyof typeof LABELS }): ReactNode {
  const connection = useConnection();
  async function readPages(): Promise<string[]> {
    const pages: string[] = [];
    let after: number | undefined;
    do {
      const { text, next } = await connection.call("sessions.export", { sessionKey, format, after });
      pages.push(text);
      after = next ?? undefined;
    } while (after !== undefined);
    return pages;
  }
  const fileName = `${sessionKey.replace(/[^\w.-]+/g, "-")}.${format}`;
  return (
    <DownloadButton fileName={fileName} read={readPages} aria-label={`Download as ${LABELS[format]}`}>
      {LABELS[format]}
    </DownloadButton>
  );
}
