import { Group, Stack, Text } from "@mantine/core";
import { type MethodResult, plural } from "@switchyard/protocol";
import { KeyRound, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useCanChange, useChange, useMethod } from "../../gateway/index.ts";
import { ChangeButton, EmptyState, Lamp, Loaded, PageHeader, Panel, type Tone } from "../../ui/index.ts";
import { Row, Rows } from "../../ui/rows.tsx";

type Finding = MethodResult<"doctor.run">["findings"][number];

const TONES: Record<Finding["level"], Tone> = { ok: "good", skipped: "idle", warning: "warn", error: "bad" };
const RANKS: Record<Finding["level"], number> = { error: 0, warning: 1, ok: 2, skipped: 2 };

export default function DoctorPage(): ReactNode {
  const isAdmin = useCanChange();
  // Asking the models costs a little, so that waits for the button.
  const full = useChange("doctor.run");
  const local = useMethod("doctor.run", { offline: true }, { enabled: isAdmin && full.isIdle });
  const description = "What is wrong or risky, and what to do about it. A run asks every model and channel once.";
  return (
    <>
      <PageHeader title="Doctor" description={description}>
        <ChangeButton leftSection={<RefreshCw size={15} />} loading={full.isPending} onClick={() => full.mutate({})}>
          {full.isIdle ? "Run all checks" : "Run again"}
        </ChangeButton>
      </PageHeader>
      {isAdmin ? (
        <Loaded query={full.data ? { ...local, data: full.data, error: null } : local}>
          {({ findings }) => <Report findings={findings} />}
        </Loaded>
      ) : (
        <EmptyState icon={KeyRound} title="This needs the admin token">
          The findings tell where the gateway is weak.
        </EmptyState>
      )}
    </>
  );
}

function Report({ findings }: { findings: Finding[] }): ReactNode {
  const total = (wanted: Finding["level"]): number => findings.filter(({ level }) => level === wanted).length;
  // The areas with the gravest findings come first.
  const ranked = findings.toSorted((one, other) => RANKS[one.level] - RANKS[other.level]);
  const areas = [...new Set(ranked.map(({ area }) => area))];
  return (
    <Stack gap="md">
      <Text role="status" fw={600}>
        {plural(total("error"), "error")}, {plural(total("warning"), "warning")}, {total("skipped")} skipped
      </Text>
      {areas.map((area) => (
        <Panel key={area} title={area.charAt(0).toUpperCase() + area.slice(1)} flush>
          <Rows>
            {findings
              .filter((finding) => finding.area === area)
              .map((finding) => (
                <FindingRow key={`${finding.subject} ${finding.message}`} finding={finding} />
              ))}
          </Rows>
        </Panel>
      ))}
    </Stack>
  );
}

function FindingRow({ finding: { level, subject, message, remedy } }: { finding: Finding }): ReactNode {
  return (
    <Row>
      <Group gap="sm" wrap="nowrap" align="baseline">
        <Group gap={6} wrap="nowrap" w={76} flex="none">
          <Lamp tone={TONES[level]} />
          <Text size="xs" fw={600}>
            {level}
          </Text>
        </Group>
        <div style={{ overflowWrap: "anywhere" }}>
          <Text size="sm">
            <b>{subject}</b>: {message}
          </Text>
          {remedy && (
            <Text size="sm" c="dimmed">
              → {remedy}
            </Text>
          )}
        </div>
      </Group>
    </Row>
  );
}
