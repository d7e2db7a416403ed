import { Alert, Stack, Tabs, Text } from "@mantine/core";
import type { ConfigStatus } from "@switchyard/protocol";
import { RotateCw, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate, useParams } from "react-router";
import { useMethod } from "../../gateway/index.ts";
import { Loaded, PageHeader } from "../../ui/index.ts";
import { Edit } from "./edit.tsx";
import { History } from "./history.tsx";

export default function ConfigPage(): ReactNode {
  const [section, id] = (useParams()["*"] ?? "").split("/");
  const navigate = useNavigate();
  const config = useMethod("config.get", {}, { refreshOn: ["config.changed"] });
  return (
    <>
      <PageHeader title="Configuration" description="Secrets are masked. A mask that you leave keeps its value." />
      <Loaded query={config}>
        {(file) => (
          <Stack>
            <Standing status={file.status} />
            <Tabs
              keepMounted={false}
              value={section === "history" ? "history" : "edit"}
              onChange={(tab) => void navigate(tab === "history" ? "/config/history" : "/config")}
            >
              <Tabs.List mb="md">
                <Tabs.Tab value="edit">Editor</Tabs.Tab>
                <Tabs.Tab value="history">History</Tabs.Tab>
              </Tabs.List>
              <Tabs.Panel value="edit">
                <Edit file={file} />
              </Tabs.Panel>
              <Tabs.Panel value="history">
                <History file={file} selectedId={id && /^\d+$/.test(id) ? Number(id) : undefined} />
              </Tabs.Panel>
            </Tabs>
          </Stack>
        )}
      </Loaded>
    </>
  );
}

/** Where what is running differs from what is saved. */
function Standing({ status }: { status: ConfigStatus }): ReactNode {
  return (
    <>
      {status.serving === "last-good" && (
        <Alert color="red" icon={<TriangleAlert size={18} />} title="The last good version is serving">
          <Text size="sm">What is saved has errors, so it has no effect. Mend them, or roll back under History.</Text>
        </Alert>
      )}
      {status.needsRestart.length > 0 && (
        <Alert color="yellow" icon={<RotateCw size={18} />} title="A restart is needed">
          <Text size="sm">Saved, but without effect until the next start: {status.needsRestart.join(", ")}.</Text>
        </Alert>
      )}
    </>
  );
}
