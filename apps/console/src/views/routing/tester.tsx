import {
  Autocomplete,
  Button,
  Code,
  Group,
  NativeSelect,
  SegmentedControl,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import type { AccountStatus } from "@switchyard/protocol";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { Link, useNavigate } from "react-router";
import { Loaded, Panel } from "../../ui/index.ts";
import { winnerOf } from "./bindings.ts";
import { PEER_KINDS, type Question, questionSearch } from "./question.ts";
import type { Answer } from "./use-routes.ts";

const CHANNELS = ["telegram", "slack", "discord"];

interface TesterProps {
  question: Question;
  accounts: AccountStatus[];
  answer: UseQueryResult<Answer | null>;
}

export function Tester({ question, accounts, answer }: TesterProps): ReactNode {
  const navigate = useNavigate();
  const asked = questionSearch(question);
  const [edits, setEdits] = useState<{ of: string; fields: Partial<Question> }>({ of: asked, fields: {} });
  // The address changed, by a click in the picture or the back button, and the form follows it.
  if (edits.of !== asked) setEdits({ of: asked, fields: {} });
  const form = { ...question, ...edits.fields };
  form.channel ||= accounts[0]?.channel ?? "telegram";
  form.kind ||= "direct";

  function set(fields: Partial<Question>): void {
    setEdits({ of: asked, fields: { ...edits.fields, ...fields } });
  }
  function field(name: keyof Question, label: string, placeholder: string): ReactNode {
    return (
      <TextInput
        label={label}
        placeholder={placeholder}
        required={name === "peer"}
        withAsterisk={false}
        value={form[name]}
        onChange={({ target }) => set({ [name]: target.value })}
      />
    );
  }
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    void navigate(questionSearch(form));
  }

  const isDirect = form.kind === "direct";
  return (
    <Panel title="Test a message">
      <Stack component="form" gap="sm" onSubmit={submit}>
        <SimpleGrid cols={2} spacing="sm">
          <NativeSelect
            label="Channel"
            data={[...new Set([...CHANNELS, form.channel])]}
            value={form.channel}
            onChange={({ target }) => set({ channel: target.value, account: "", guild: "", team: "", roles: "" })}
          />
          <Autocomplete
            label="Account"
            placeholder="default"
            data={accounts.filter(({ channel }) => channel === form.channel).map(({ accountId }) => accountId)}
            value={form.account}
            onChange={(account) => set({ account })}
          />
        </SimpleGrid>
        <SegmentedControl
          aria-label="Kind of chat"
          data={[...PEER_KINDS]}
          value={form.kind}
          onChange={(kind) => set({ kind, parent: "" })}
        />
        {field("peer", isDirect ? "Sender id" : "Chat id", isDirect ? "such as 1001" : "the group, channel or thread")}
        {!isDirect && field("parent", "Parent chat id", "for a thread or topic")}
        {(form.channel === "slack" || question.team) && field("team", "Workspace id", "such as T0123")}
        {(form.channel === "discord" || question.guild) && field("guild", "Server id", "optional")}
        {(form.channel === "discord" || question.roles) && field("roles", "Role ids", "separated by commas")}
        <Group gap="xs">
          <Button type="submit" loading={answer.isPlaceholderData}>
            Test
          </Button>
          {answer.data && (
            <Button component={Link} to="/routing" variant="default">
              Clear
            </Button>
          )}
        </Group>
      </Stack>
      <div role="status" aria-label="Result">
        <Loaded query={answer}>{(route) => route && <Result answer={route} />}</Loaded>
      </div>
    </Panel>
  );
}

function Result({ answer }: { answer: Answer }): ReactNode {
  const winner = winnerOf(answer);
  return (
    <Stack gap={6} mt="md" p="sm" bg="var(--yard-sunken)" bdrs="md" style={{ overflowWrap: "anywhere" }}>
      <Text fw={600}>Goes to {answer.agentId}</Text>
      <Text size="sm">
        {winner
          ? `bindings[${winner.index}] wins: ${winner.reason}.`
          : "No binding matches, so it takes the default route."}
      </Text>
      <Text size="xs" c="dimmed">
        Session <Code>{answer.sessionKey}</Code>
      </Text>
      <Text size="xs" c="dimmed">
        Pairing and allowlists come first, and are not tested here.
      </Text>
    </Stack>
  );
}
