import { Button, Group, List, Modal, Stack, Text, TextInput } from "@mantine/core";
import { type MethodResult, plural } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { useChange } from "../../gateway/index.ts";
import { ChangeButton, Panel } from "../../ui/index.ts";

/** Takes any id, since people whom the configuration admits are in no list here. */
export function ErasePanel(): ReactNode {
  const [person, setPerson] = useState("");
  const preview = useChange("people.preview");
  const erase = useChange("people.erase", {
    done: "Their data is erased.",
    onSuccess() {
      preview.reset();
      setPerson("");
    },
  });
  return (
    <Panel title="Erase a person's data">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          preview.mutate({ person });
        }}
      >
        <Group align="flex-end" gap="xs">
          <TextInput
            label="Channel and id"
            placeholder="telegram:1001"
            required
            value={person}
            onChange={(event) => setPerson(event.currentTarget.value)}
          />
          <ChangeButton type="submit" variant="default" loading={preview.isPending}>
            Show what would go
          </ChangeButton>
        </Group>
      </form>
      {preview.isSuccess && (
        <Modal opened onClose={preview.reset} size="lg" title={<b>Erase {preview.data.ids.join(", ")}?</b>}>
          <Consequences erasure={preview.data} />
          <Group justify="flex-end" gap="xs" mt="lg">
            <Button variant="default" data-autofocus onClick={preview.reset}>
              Cancel
            </Button>
            <Button color="red" loading={erase.isPending} onClick={() => erase.mutate(preview.variables)}>
              Erase for good
            </Button>
          </Group>
        </Modal>
      )}
    </Panel>
  );
}

function Consequences({ erasure }: { erasure: MethodResult<"people.preview"> }): ReactNode {
  const { cancelled, rows, folders, sharedSessions, remains } = erasure;
  const records = Object.entries(rows).map(([table, count]) => `${table} (${count})`);
  const going = [
    ...(cancelled > 0 ? [`${plural(cancelled, "run")} still at work`] : []),
    ...(records.length > 0 ? [`Records: ${records.join(", ")}`] : []),
    ...folders.map((folder) => `The folder ${folder}`),
    ...sharedSessions.map((key) => `Their turns in ${key}, which starts afresh`),
  ];
  return (
    <Stack gap="sm">
      <Facts title="What goes" items={going.length > 0 ? going : ["Nothing is stored of them. Check the id."]} />
      <Facts title="What stays" items={remains} />
    </Stack>
  );
}

function Facts({ title, items }: { title: string; items: string[] }): ReactNode {
  return (
    <div>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <List size="sm" style={{ overflowWrap: "anywhere" }}>
        {items.map((item) => (
          <List.Item key={item}>{item}</List.Item>
        ))}
      </List>
    </div>
  );
}
