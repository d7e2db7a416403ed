import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { showError, useConnection } from "../../gateway/index.ts";
import { download } from "../../ui/download.ts";

const LABELS = { jsonl: "JSONL", md: "Markdown" };

export function ExportButton({ sessionKey, format }: { sessionKey: string; format: keyof typeof LABELS }): ReactNode {
  const connection = useConnection();
  const save = useMutation({
    async mutationFn() {
      const pages: string[] = [];
      let after: number | undefined;
      do {
        const { text, next } = await connection.call("sessions.export", { sessionKey, format, after });
        pages.push(text);
        after = next ?? undefined;
      } while (after !== undefined);
      download(`${sessionKey.replace(/[^\w.-]+/g, "-")}.${format}`, ...pages);
    },
    onError: showError,
  });
  return (
    <Button
      size="xs"
      variant="default"
      aria-label={`Download as ${LABELS[format]}`}
      leftSection={<Download size={14} />}
      loading={save.isPending}
      onClick={() => save.mutate()}
    >
      {LABELS[format]}
    </Button>
  );
}
