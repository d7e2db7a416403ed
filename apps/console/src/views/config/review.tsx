import { Alert, Button, Group, Modal, Stack, Text } from "@mantine/core";
import type { MethodResult } from "@switchyard/protocol";
import type { ReactNode } from "react";
import { Diff } from "../../editor/diff.tsx";
import { Diagnostics } from "../../ui/diagnostics.tsx";
import { ChangeButton } from "../../ui/index.ts";

interface ReviewProps {
  title: string;
  action: string;
  before: string;
  after: string;
  change: { isPending: boolean; data: MethodResult<"config.apply"> | undefined };
  onConfirm: () => void;
  onClose: () => void;
}

/** The last look at a change before it is applied. */
export function Review({ title, action, before, after, change, onConfirm, onClose }: ReviewProps): ReactNode {
  return (
    <Modal opened onClose={onClose} title={<Text fw={600}>{title}</Text>} size={860}>
      <Stack>
        <Diff label="Changes" before={before} after={after} />
        {change.data?.applied === false && (
          <Alert color="red" title="It has errors, so nothing was saved">
            <Diagnostics diagnostics={change.data.diagnostics} />
          </Alert>
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <ChangeButton loading={change.isPending} onClick={onConfirm}>
            {action}
          </ChangeButton>
        </Group>
      </Stack>
    </Modal>
  );
}
