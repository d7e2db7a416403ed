import { Button, Image, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { showError, useConnection, useMethod } from "../../gateway/index.ts";
import { contentOf, download } from "../../ui/download.ts";

const PICTURE = /\.(png|jpe?g|gif|webp)$/i;

export function SentFile(place: { agentId: string; path: string }): ReactNode {
  const connection = useConnection();
  const name = place.path.slice(place.path.lastIndexOf("/") + 1);
  const picture = useMethod("files.get", place, { enabled: PICTURE.test(name) }).data;
  const save = useMutation({
    mutationFn: async () => download(name, contentOf(await connection.call("files.get", place))),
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
        loading={save.isPending}
        onClick={() => save.mutate()}
      >
        {name}
      </Button>
    </Stack>
  );
}
