import { Burger, Button, Drawer } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { Outlet } from "react-router";
import { useConnection, useConnectionState } from "../gateway/index.ts";
import { Brand, Navigation } from "./navigation.tsx";
import { PauseBanner } from "./pause-banner.tsx";
import classes from "./shell.module.css";
import { SignIn } from "./sign-in.tsx";

export function Shell(): ReactNode {
  const connection = useConnection();
  const state = useConnectionState();
  const [isMenuOpen, menu] = useDisclosure();
  if (!("role" in state)) return <SignIn isConnecting={state.phase === "connecting"} problem={state.problem} />;

  return (
    <div className={classes.shell}>
      <a className={classes.skip} href="#content">
        Skip to the content
      </a>
      <aside className={classes.side}>
        <Navigation {...state} />
      </aside>
      <header className={classes.top}>
        <Brand />
        <Burger opened={isMenuOpen} onClick={menu.open} color="white" size="sm" aria-label="Menu" />
      </header>
      <Drawer opened={isMenuOpen} onClose={menu.close} size={250} padding={0} withCloseButton={false}>
        <Navigation {...state} onNavigate={menu.close} />
      </Drawer>
      <div className={classes.body}>
        {state.phase === "lost" && (
          <div className={classes.lost} role="alert">
            <Unplug size={16} />
            The connection to the gateway is lost, so this page may be out of date. Reconnecting…
            <Button size="compact-xs" variant="default" onClick={() => connection.reconnect()}>
              Try now
            </Button>
          </div>
        )}
        <PauseBanner />
        <main id="content" tabIndex={-1} className={classes.main}>
          <Outlet />
        </main>
      </div>
    </div>
  );
}
