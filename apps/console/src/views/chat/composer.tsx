import { ActionIcon, FileButton, Group, Pill, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Paperclip } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { showError, useCanChange, useConnection } from "../../gateway/index.ts";
import { encode, refusalOf } from "./attachments.ts";
import classes from "./chat.module.css";

interface ComposerProps {
  agentId: string;
  session: string;
  onSent: (runId: string, text: string) => void;
}

export function Composer({ agentId, session, onSent }: ComposerProps): ReactNode {
  const connection = useConnection();
  const canChange = useCanChange();
  const [text, setText] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const resetPicker = useRef<() => void>(null);
  // The box is emptied only once the gateway has the message, so that a refusal loses nothing.
  const send = useMutation({
    mutationFn: async () => {
      const message = text.trim() || files.map(({ name }) => name).join(", ");
      const attached = await Promise.all(files.map(encode));
      const { runId } = await connection.call("chat.send", { agentId, session, text: message, files: attached });
      onSent(runId, message);
      setText((typed) => (typed.startsWith(text) ? typed.slice(text.length) : typed));
      setFiles((all) => all.filter((file) => !files.includes(file)));
    },
    onError: showError,
  });
  const canSend = canChange && !send.isPending && (text.trim() !== "" || files.length > 0);

  function attach(added: File[]): void {
    const refusal = refusalOf([...files, ...added]);
    if (refusal) showError(new Error(refusal));
    else setFiles([...files, ...added]);
    resetPicker.current?.();
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (canSend) send.mutate();
  }

  return (
    <div
      className={classes.composer}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        if (canChange) attach([...event.dataTransfer.files]);
      }}
    >
      {files.length > 0 && (
        <Pill.Group p={4}>
          {files.map((file, index) => (
            <Pill
              key={index}
              withRemoveButton
              removeButtonProps={{ "aria-label": `Remove ${file.name}`, "aria-hidden": false, tabIndex: 0 }}
              onRemove={() => setFiles(files.toSpliced(index, 1))}
            >
              {file.name}
            </Pill>
          ))}
        </Pill.Group>
      )}
      <Group gap={6} align="flex-end" wrap="nowrap">
        <FileButton multiple resetRef={resetPicker} disabled={!canChange} onChange={attach}>
          {(props) => (
            <ActionIcon {...props} size="lg" variant="subtle" color="gray" title="Attach files" disabled={!canChange}>
              <Paperclip size={17} />
            </ActionIcon>
          )}
        </FileButton>
        <Textarea
          flex={1}
          variant="unstyled"
          autosize
          maxRows={8}
          aria-label="Your message"
          placeholder={canChange ? `Message ${agentId}` : "The read-only token cannot send messages"}
          disabled={!canChange}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={sendOnEnter}
          onPaste={(event) => attach([...event.clipboardData.files])}
        />
        <ActionIcon size="lg" title="Send" disabled={!canSend} onClick={() => send.mutate()}>
          <ArrowUp size={18} />
        </ActionIcon>
      </Group>
    </div>
  );
}
