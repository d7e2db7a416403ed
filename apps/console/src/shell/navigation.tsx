import { ActionIcon, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import type { Role } from "@switchyard/protocol";
import { LogOut, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { NavLink } from "react-router";
import { useConnection, useStatus } from "../gateway/index.ts";
import { Lamp } from "../ui/status.tsx";
import { NAV_GROUPS, type View } from "../view.ts";
import classes from "./navigation.module.css";
import { views } from "./views.ts";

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
  const { data: status } = useStatus();
  const { setColorScheme } = useMantineColorScheme();
  const otherScheme = useComputedColorScheme() === "dark" ? "light" : "dark";

  function linkTo(view: View): ReactNode {
    const count = (status && view.badge?.(status)) ?? 0;
    return (
      <NavLink key={view.path} to={view.path} className={classes.link} onClick={onNavigate}>
        <view.icon size={17} strokeWidth={1.8} />
        {view.title}
        {count > 0 && <span className={classes.count}>{count}</span>}
      </NavLink>
    );
  }

  return (
    <div className={classes.box}>
      <Brand />
      <nav aria-label="Views" className={classes.groups}>
        {NAV_GROUPS.map((group) => (
          <div key={group}>
            <div className={classes.group}>{group}</div>
            {views.filter((view) => view.group === group).map(linkTo)}
          </div>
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
        <ActionIcon variant="transparent" c="inherit" title="Sign out" onClick={() => connection.signOut()}>
          <LogOut size={16} />
        </ActionIcon>
      </div>
    </div>
  );
}
