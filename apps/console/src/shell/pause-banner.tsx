import { Pause } from "lucide-react";
import type { ReactNode } from "react";
import { useChange, useStatus } from "../gateway/index.ts";
import { ChangeButton } from "../ui/change-button.tsx";
import classes from "./shell.module.css";

export function PauseBanner(): ReactNode {
  const pausedBy = useStatus().data?.pausedBy;
  const resume = useChange("gateway.resume");
  if (!pausedBy) return null;
  return (
    <div className={classes.lost} role="alert">
      <Pause size={16} />
      All model calls were paused by {pausedBy}. Messages are kept, and answered afterwards.
      <ChangeButton size="compact-xs" variant="default" loading={resume.isPending} onClick={() => resume.mutate({})}>
        Resume
      </ChangeButton>
    </div>
  );
}
