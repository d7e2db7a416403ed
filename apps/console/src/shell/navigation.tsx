import { ActionIcon, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import type { Role } from "@switchyard/protocol";
import { LogOut, Moon, Sun } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useConnection } from "../gateway/index.ts";
import { Lamp } from "../ui/status.tsx";
import { NAV_GROUPS } from "../view.ts";
import { NavGroup } from "./nav-group.tsx";
import classes from "./navigation.module.css";
import { useRoom } from "./use-room.ts";

/** In a window too low even for these, the list scrolls. */
const ALWAYS_OPEN = 2;

interface NavigationProps {
  phase: "live" | "lost";
  role: Role;
  version: string;
  onNavigate?: () => void;
}

export function Brand(): ReactNode {
  return (
    <div className={classes.brand}>
      <img src="/mark.svg" alt="" width={28} height={28} />
      Switchyard
    </div>
  );
}

export function Navigation({ phase, role, version, onNavigate }: NavigationProps): ReactNode {
  const connection = useConnection();
  const { setColorScheme } = useMantineColorScheme();
  const otherScheme = useComputedColorScheme() === "dark" ? "light" : "dark";
  const list = useRef<HTMLElement>(null);
  const room = useRoom(list, ALWAYS_OPEN, NAV_GROUPS.length);

  return (
    <div className={classes.box}>
      <Brand />
      <nav ref={list} aria-label="Views" className={classes.groups}>
        {NAV_GROUPS.map((group, index) => (
          <NavGroup key={group} name={group} hasRoom={index < room} onNavigate={onNavigate} />
        ))}
      </nav>
      <div className={classes.foot}>
        <Lamp tone={phase === "live" ? "good" : "bad"} />
        <div className={classes.who}>
          {phase === "live" ? "Connected" : "Offline"}
          <small>
            {role === "admin" ? "Admin" : "Read-only"} · {version}
          </small>
        </div>
        <ActionIcon
          variant="transparent"
          c="inherit"
          title={`Use the ${otherScheme} theme`}
          onClick={() => setColorScheme(otherScheme)}
        >
          {otherScheme === "dark" ? <Moon size={16} /> : <Sun size={16} />}
        </ActionIcon>
        <ActionIcon variant="transparent" c="inherit" title="Sign out" onClick={() => void connection.signOut()}>
          <LogOut size={16} />
        </ActionIcon>
      </div>
    </div>
  );
}
