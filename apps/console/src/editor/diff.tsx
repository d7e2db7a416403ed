import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Text } from "@mantine/core";
import { type ReactNode, useEffect, useRef } from "react";
import { appearance } from "./appearance.ts";
import classes from "./editor.module.css";
import { DIFF_LIMITS } from "./merge.ts";

interface DiffProps {
  label: string;
  before: string;
  after: string;
}

export function Diff({ label, before, after }: DiffProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!host.current) return undefined;
    const view = new EditorView({
      parent: host.current,
      doc: after,
      extensions: [
        appearance(label),
        EditorState.readOnly.of(true),
        EditorView.editable.of(false),
        unifiedMergeView({
          original: before,
          mergeControls: false,
          collapseUnchanged: { margin: 3 },
          diffConfig: DIFF_LIMITS,
        }),
      ],
    });
    return () => view.destroy();
  }, [label, before, after]);

  if (before !== after) return <div ref={host} className={classes.diff} />;
  return (
    <Text size="sm" c="dimmed" py="sm">
      The two texts are the same.
    </Text>
  );
}
