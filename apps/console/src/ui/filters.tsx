// Filters that live in the address.
import { CloseButton, NativeSelect, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStatus } from "../gateway/index.ts";
import { useParam } from "./use-param.ts";

const MAX_SEARCH_CHARS = 200;
const TYPING_PAUSE_MS = 250;

/** What `SearchFilter` holds, as a method's `search` takes it. */
export function useSearch(): string | undefined {
  return useParam("q")[0].trim().slice(0, MAX_SEARCH_CHARS) || undefined;
}

export function SearchFilter({ label }: { label: string }): ReactNode {
  const [search, setSearch] = useParam("q");
  // Held only until the address has it, so that going back also changes the field.
  const [typed, setTyped] = useState<string>();
  function commit(text: string): void {
    setSearch(text);
    setTyped((latest) => (latest === text ? undefined : latest));
  }
  const commitSoon = useDebouncedCallback(commit, TYPING_PAUSE_MS);
  function type(text: string): void {
    setTyped(text);
    commitSoon(text);
  }
  const value = typed ?? search;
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
  const choices = useStatus().data?.agents.map(({ id }) => ({ value: id, label: id })) ?? [];
  return <ChoiceFilter param="agent" label="Agent" all="All agents" choices={choices} />;
}
