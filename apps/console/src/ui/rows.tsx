// A list for a flush panel. Unlike a table, it folds to fit a phone.
import type { ReactNode } from "react";
import classes from "./rows.module.css";

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className={classes.rows}>{children}</ul>;
}

export function Row({ children, aside }: { children: ReactNode; aside?: ReactNode }): ReactNode {
  return (
    <li className={classes.row}>
      <div className={classes.main}>{children}</div>
      {aside && <div className={classes.aside}>{aside}</div>}
    </li>
  );
}
