// Filters that live in the address.
import { CloseButton, NativeSelect, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAgentIds } from "../gateway/index.ts";
import { useParam } from "./use-param.ts";

const MAX_SEARCH_CHARS = 200;
const TYPING_PAUSE_MS = 250;

/** What `SearchFilter` holds, as a method's `search` takes it. */
export function useSearch(): string | undefined {
  return useParam("q")[0].trim().slice(0, MAX_SEARCH_CHARS) || undefined;
}

/** A field's text, which reaches the address once the typing pauses. */
export function useTypedParam(name: string, tidy = (text: string): string => text): [string, (text: string) => void] {
  const [param, setParam] = useParam(name);
  // Held only until the address has it, so that going back also changes the field.
  const [typed, setTyped] = useState<string>();
  const commitSoon = useDebouncedCallback((text: string) => {
    setParam(tidy(text));
    setTyped((latest) => (latest === text ? undefined : latest));
  }, TYPING_PAUSE_MS);
  function type(text: string): void {
    setTyped(text);
    commitSoon(text);
  }
  return [typed ?? param, type];
}

export function SearchFilter({ label }: { label: string }): ReactNode {
  const [value, type] = useTypedParam("q");
  return (
    <TextInput
      role="searchbox"
      aria-label={label}
      placeholder={label}
      flex="1 1 160px"
      maxLength={MAX_SEARCH_CHARS}
      value={value}
      onChange={(event) => type(event.currentTarget.value)}
      leftSection={<Search size={15} />}
      rightSection={value && <CloseButton size="sm" aria-label="Clear the search" onClick={() => type("")} />}
    />
  );
}

interface ChoiceFilterProps {
  param: string;
  label: string;
  /** What choosing nothing is called. */
  all: string;
  choices: { value: string; label: string }[];
}

export function ChoiceFilter({ param, label, all, choices }: ChoiceFilterProps): ReactNode {
  const [chosen, choose] = useParam(param);
  // An old link may name what is no longer on offer, and the filter must still show that it is in force.
  const unlisted = chosen && !choices.some(({ value }) => value === chosen) ? [chosen] : [];
  return (
    <NativeSelect
      aria-label={label}
      value={chosen}
      onChange={(event) => choose(event.currentTarget.value)}
      data={[{ value: "", label: all }, ...choices, ...unlisted]}
    />
  );
}

export function AgentFilter(): ReactNode {
  const choices = useAgentIds().map((id) => ({ value: id, label: id }));
  return <ChoiceFilter param="agent" label="Agent" all="All agents" choices={choices} />;
}
