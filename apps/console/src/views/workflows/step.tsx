import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import type { StepKind, WorkflowDetail } from "@switchyard/protocol";
import { type ReactNode, useState } from "react";
import { Lamp, Panel } from "../../ui/index.ts";
import { StepControls } from "./controls.tsx";
import { Fold } from "./fold.tsx";
import { UnitFacts } from "./unit.tsx";
import { costOf, type FlowStep, formatCost, stateOfStep, stateOfUnit, type Unit, unitsOf } from "./units.ts";
import { asText, Section } from "./value.tsx";

const UNITS_AT_A_TIME = 50;
const KIND_NAMES: Record<StepKind, string> = {
  agent: "An agent",
  tool: "A tool",
  approval: "An approval",
  wait: "A wait",
  workflow: "Another workflow",
  merge: "A merge",
};

interface StepProps {
  flow: WorkflowDetail;
  step: FlowStep;
}

export function StepPanel({ flow, step, onSelect }: StepProps & { onSelect: (id: string) => void }): ReactNode {
  const units = unitsOf(flow, step.id);
  const whole = units.find(({ key }) => key === step.id);
  const items = units.filter((unit) => unit !== whole && !unit.isUndo);
  const undos = units.filter(({ isUndo }) => isUndo);
  const { words, tone } = stateOfStep(flow, step.id);
  const facts = [
    KIND_NAMES[step.kind],
    step.needs.length > 0 && `after ${step.needs.join(", ")}`,
    step.hasUndo && "has an undo",
    formatCost(costOf(units)),
  ];
  const picker = (
    <NativeSelect
      size="xs"
      aria-label="Go to a step"
      data={flow.steps.map(({ id }) => id)}
      value={step.id}
      onChange={({ target }) => onSelect(target.value)}
    />
  );
  return (
    <Panel title={`Step ${step.id}`} action={picker}>
      {/* The first touch chooses the step, so that the panel does not move on under an open form. */}
      <Stack key={step.id} onClickCapture={() => onSelect(step.id)}>
        <Group justify="space-between" gap="xs">
          <div>
            <Text size="sm" fw={600}>
              <Lamp tone={tone} />
              &ensp;{words}
            </Text>
            <Text size="xs" c="dimmed">
              {facts.filter(Boolean).join(" · ")}
            </Text>
          </div>
          {whole && <StepControls flow={flow} step={step} unit={whole} />}
        </Group>
        {step.description && <Text size="sm">{step.description}</Text>}
        {whole && <UnitFacts flow={flow} step={step} unit={whole} />}
        <Units title="Items" flow={flow} step={step} units={items} />
        <Units title="Undo" flow={flow} step={step} units={undos} />
      </Stack>
    </Panel>
  );
}

function Units({ title, flow, step, units }: StepProps & { title: string; units: Unit[] }): ReactNode {
  const [count, setCount] = useState(UNITS_AT_A_TIME);
  if (units.length === 0) return null;
  return (
    <Section title={title}>
      {units.slice(0, count).map((unit) => {
        const { words, tone } = stateOfUnit(flow, unit);
        const summary = (
          <>
            <Lamp tone={tone} />
            <b>{unit.key}</b> · {words}
            {unit.item !== undefined && ` · ${asText(unit.item).slice(0, 200)}`}
          </>
        );
        return (
          <Fold key={unit.key} summary={summary}>
            <UnitFacts flow={flow} step={step} unit={unit} />
          </Fold>
        );
      })}
      {units.length > count && (
        <Button size="xs" variant="subtle" onClick={() => setCount(count + UNITS_AT_A_TIME)}>
          Show more of the {units.length}
        </Button>
      )}
    </Section>
  );
}
