import { useLocalStorage } from "@mantine/hooks";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { matchPath, NavLink, useLocation } from "react-router";
import { useStatus } from "../gateway/index.ts";
import type { View } from "../view.ts";
import classes from "./navigation.module.css";
import { views } from "./views.ts";

const AT_ONCE = { getInitialValueInEffect: false };

interface NavGroupProps {
  name: View["group"];
  /** One for which there is no room begins folded. */
  hasRoom: boolean;
  onNavigate?: () => void;
}

/** A folded group still shows the open view, and its counts. */
export function NavGroup({ name, hasRoom, onNavigate }: NavGroupProps): ReactNode {
  const { pathname } = useLocation();
  const { data: status } = useStatus();
  const [choice, choose] = useLocalStorage<boolean | undefined>({ key: `switchyard.nav.${name}`, ...AT_ONCE });
  const isOpen = choice ?? hasRoom;
  const countOf = (view: View): number => (status && view.badge?.(status)) ?? 0;
  const isCurrent = ({ path }: View): boolean => matchPath({ path, end: path === "/" }, pathname) !== null;
  const shown = views.filter((view) => view.group === name && (isOpen || isCurrent(view) || countOf(view) > 0));
  return (
    <>
      <button type="button" className={classes.group} aria-expanded={isOpen} onClick={() => choose(!isOpen)}>
        {name}
        <ChevronDown size={13} />
      </button>
      {shown.map((view) => (
        <NavLink key={view.path} to={view.path} className={classes.link} onClick={onNavigate}>
          <view.icon size={17} strokeWidth={1.8} />
          {view.title}
          {countOf(view) > 0 && <span className={classes.count}>{countOf(view)}</span>}
        </NavLink>
      ))}
    </>
  );
}
