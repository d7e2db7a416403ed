import { Image, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useConnection, useMethod } from "../../gateway/index.ts";
import { contentOf } from "../../ui/download.ts";
import { DownloadButton } from "../../ui/download-button.tsx";
import { baseName } from "../../ui/index.ts";

const PICTURE = /\.(png|jpe?g|gif|webp)$/i;

export function SentFile(place: { agentId: string; path: string }): ReactNode {
  const connection = useConnection();
  const name = baseName(place.path);
  const picture = useMethod("files.get", place, { enabled: PICTURE.test(name) }).data;
  const read = async (): Promise<BlobPart[]> => [contentOf(await connection.call("files.get", place))];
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
      <DownloadButton fileName={name} read={read}>
        {name}
      </DownloadButton>
    </Stack>
  );
}
