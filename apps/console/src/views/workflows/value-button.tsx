import { Group, Modal, SegmentedControl, Stack, Textarea } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { ChangeButton } from "../../ui/index.ts";
import { asText } from "./value.tsx";

interface ValueFormProps {
  label: string;
  description: string;
  initial?: unknown;
  isPending: boolean;
  children: string;
}

interface ValueButtonProps extends ValueFormProps {
  title: string;
  /** What was typed stays until `close` is called. */
  onSubmit: (value: unknown, close: () => void) => void;
}

/** A button that asks for a value, as text or as JSON. */
export function ValueButton({ title, onSubmit, ...form }: ValueButtonProps): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <ChangeButton size="xs" variant="default" onClick={open}>
        {form.children}
      </ChangeButton>
      <Modal opened={isOpen} onClose={close} title={<b>{title}</b>} size="lg">
        <ValueForm {...form} onValue={(value) => onSubmit(value, close)} />
      </Modal>
    </>
  );
}

function ValueForm(props: ValueFormProps & { onValue: (value: unknown) => void }): ReactNode {
  const { label, description, initial = "", isPending, onValue, children } = props;
  const [text, setText] = useState(() => asText(initial));
  const [format, setFormat] = useState(typeof initial === "string" ? "Text" : "JSON");
  const [fault, setFault] = useState<string>();

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setFault(undefined);
    try {
      onValue(format === "JSON" ? JSON.parse(text) : text);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      setFault(`This is not JSON (${error.message}). Mend it, or send it as text.`);
    }
  }

  return (
    <form onSubmit={submit}>
      <Stack>
        <Textarea
          label={label}
          description={description}
          error={fault}
          rows={8}
          resize="vertical"
          data-autofocus
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Group justify="space-between">
          <SegmentedControl size="xs" aria-label="Format" data={["Text", "JSON"]} value={format} onChange={setFormat} />
          <ChangeButton type="submit" loading={isPending}>
            {children}
          </ChangeButton>
        </Group>
      </Stack>
    </form>
  );
}
