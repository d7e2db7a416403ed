import { Button, type ButtonProps, Group, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { ReactNode } from "react";
import { ChangeButton } from "./change-button.tsx";

interface ConfirmButtonProps extends ButtonProps {
  question: string;
  consequence: string;
  onConfirm: () => void;
}

/** A change that cannot be taken back, and so asks first. */
export function ConfirmButton({ question, consequence, onConfirm, ...button }: ConfirmButtonProps): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  function confirm(): void {
    close();
    onConfirm();
  }
  return (
    <>
      <ChangeButton {...button} onClick={open} />
      <Modal opened={isAsking} onClose={close} title={<b>{question}</b>}>
        <Text size="sm">{consequence}</Text>
        <Group justify="flex-end" gap="xs" mt="lg">
          <Button variant="default" data-autofocus onClick={close}>
            Cancel
          </Button>
          <Button color={button.color} onClick={confirm}>
            {button.children}
          </Button>
        </Group>
      </Modal>
    </>
  );
}
