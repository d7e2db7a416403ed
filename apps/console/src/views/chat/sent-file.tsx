import { Button, Image, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { showError, useConnection, useMethod } from "../../gateway/index.ts";

const PICTURE = /\.(png|jpe?g|gif|webp)$/i;

function save(name: string, { text, base64 = "" }: { text?: string; base64?: string }): void {
  const content = text ?? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  // Never under its own type: a page that an agent wrote must not open with the console's origin.
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function SentFile(place: { agentId: string; path: string }): ReactNode {
  const connection = useConnection();
  const name = place.path.slice(place.path.lastIndexOf("/") + 1);
  const picture = useMethod("files.get", place, { enabled: PICTURE.test(name) }).data;
  const download = useMutation({
    mutationFn: async () => save(name, await connection.call("files.get", place)),
    onError: showError,
  });
  return (
    <Stack gap="xs" align="flex-start">
      {picture?.base64 && (
        <Image
          src={`data:${picture.mediaType};base64,${picture.base64}`}
          alt={name}
          radius="md"
          w="auto"
          maw="100%"
          mah={320}
          fit="contain"
        />
      )}
      <Button
        variant="default"
        size="xs"
        maw="100%"
        leftSection={<Download size={14} />}
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {name}
      </Button>
    </Stack>
  );
}
