import { Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { CalendarClock, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useMethod } from "../../gateway/index.ts";
import { ChangeButton, EmptyState, Loaded, PageHeader, Panel } from "../../ui/index.ts";
import { Rows } from "../../ui/rows.tsx";
import { ScheduleForm } from "./form.tsx";
import { ScheduleRow } from "./schedule-row.tsx";

export default function SchedulesPage(): ReactNode {
  const [isAdding, { open, close }] = useDisclosure();
  const schedules = useMethod("cron.list", {}, { refreshOn: ["schedule.changed"] });
  const empty = (
    <EmptyState icon={CalendarClock} title="Nothing is scheduled">
      Make a schedule here, or ask an agent in a chat: “Send me the weather every morning at eight.”
    </EmptyState>
  );
  return (
    <>
      <PageHeader title="Schedules" description="Reminders, recurring work and heartbeats.">
        <ChangeButton leftSection={<Plus size={16} />} onClick={open}>
          New schedule
        </ChangeButton>
      </PageHeader>
      <Panel flush>
        <Loaded query={schedules} empty={empty}>
          {(items) => (
            <Rows>
              {items
                .toSorted((a, b) => Number(a.state === "finished") - Number(b.state === "finished"))
                .map((schedule) => (
                  <ScheduleRow key={schedule.id} schedule={schedule} />
                ))}
            </Rows>
          )}
        </Loaded>
      </Panel>
      <Modal opened={isAdding} onClose={close} title={<b>New schedule</b>} size="lg">
        <ScheduleForm onDone={close} />
      </Modal>
    </>
  );
}
