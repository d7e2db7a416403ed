import { Anchor, Table } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatCount, formatMoney, Panel } from "../../ui/index.ts";
import type { Totals } from "./figures.ts";

interface BreakdownProps {
  title: string;
  heading: string;
  shares: (Totals & { name: string; to?: string })[];
}

export function Breakdown({ title, heading, shares }: BreakdownProps): ReactNode {
  return (
    <Panel title={title} flush>
      <Table verticalSpacing={8} borderColor="var(--yard-line)">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="46%">{heading}</Table.Th>
            <Table.Th ta="right">Calls</Table.Th>
            <Table.Th ta="right">Tokens</Table.Th>
            <Table.Th ta="right">Cost</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ whiteSpace: "nowrap" }}>
          {shares.map(({ name, to, calls, tokens, usd, hasPrice }) => (
            <Table.Tr key={to ?? name}>
              <Table.Td style={{ whiteSpace: "normal", overflowWrap: "anywhere" }}>
                {to ? (
                  <Anchor component={Link} to={to} inherit>
                    {name}
                  </Anchor>
                ) : (
                  name
                )}
              </Table.Td>
              <Table.Td ta="right">{formatCount(calls)}</Table.Td>
              <Table.Td ta="right">{formatCount(tokens)}</Table.Td>
              <Table.Td ta="right" c={hasPrice ? undefined : "dimmed"}>
                {hasPrice ? formatMoney(usd) : "no price"}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
