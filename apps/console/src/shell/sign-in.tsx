import { Alert, Button, Code, Divider, Paper, PasswordInput, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useConnection } from "../gateway/index.ts";
import { Brand } from "./navigation.tsx";
import classes from "./shell.module.css";

export function SignIn({ isConnecting, problem }: { isConnecting: boolean; problem?: string }): ReactNode {
  const connection = useConnection();
  const [token, setToken] = useState("");
  // Someone who is already signed in should not see the form flash by.
  if (isConnecting && !problem && !token) return <main aria-busy aria-label="Connecting" />;

  return (
    <main className={classes.gate}>
      <Brand />
      <Paper
        component="form"
        p="xl"
        radius="lg"
        withBorder
        onSubmit={(event) => {
          event.preventDefault();
          connection.signIn({ token: token.trim() });
        }}
      >
        <Stack>
          <Title order={1}>Sign in</Title>
          <Text size="sm" c="dimmed">
            This prints a new link that signs you in. Run it on the gateway's machine.
          </Text>
          <Code block>npx switchyard console</Code>
          <Divider label="or" />
          {problem && <Alert color="red">{problem}</Alert>}
          <PasswordInput
            label="Token"
            description="Admin or read-only. Kept until this tab closes."
            autoComplete="current-password"
            autoFocus
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
          />
          <Button type="submit" disabled={!token.trim()} loading={isConnecting && !problem}>
            Sign in
          </Button>
        </Stack>
      </Paper>
    </main>
  );
}
