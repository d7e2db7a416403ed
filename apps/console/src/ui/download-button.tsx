import { Button, type ButtonProps } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { showError } from "../gateway/index.ts";
import { ChangeButton } from "./change-button.tsx";
import { download } from "./download.ts";

interface DownloadButtonProps extends ButtonProps {
  fileName: string;
  /** Fetches the file, in one part or several. */
  read: () => Promise<BlobPart[]>;
  needsAdmin?: boolean;
}

export function DownloadButton({ fileName, read, needsAdmin, ...button }: DownloadButtonProps): ReactNode {
  const save = useMutation({ mutationFn: async () => download(fileName, ...(await read())), onError: showError });
  const props = {
    variant: "default",
    size: "xs",
    maw: "100%",
    leftSection: <Download size={14} />,
    loading: save.isPending,
    onClick: () => save.mutate(),
    ...button,
  };
  return needsAdmin ? <ChangeButton {...props} /> : <Button {...props} />;
}
