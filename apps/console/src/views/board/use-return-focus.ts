import { useEffect, useState } from "react";

/** Mantine gives the focus back when a dialog is closed, but not when it is unmounted, as these are. */
export function useReturnFocus(): void {
  const [opener] = useState(() => document.activeElement);
  useEffect(() => {
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, [opener]);
}
