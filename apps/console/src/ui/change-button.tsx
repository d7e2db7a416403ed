import { Button, type ButtonProps, type ElementProps } from "@mantine/core";
import type { ReactNode } from "react";
import { useCanChange } from "../gateway/index.ts";

/** A button that changes something, and so is disabled for the read-only token. */
export function ChangeButton(props: ButtonProps & ElementProps<"button", keyof ButtonProps>): ReactNode {
  return useCanChange() ? <Button {...props} /> : <Button {...props} disabled title="This needs the admin token" />;
}
