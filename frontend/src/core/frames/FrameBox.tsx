import type { ComponentProps, CSSProperties } from "react";

import classes from "./frames.module.css";

interface Props extends ComponentProps<"div"> {
  /** x1, y1, x2 and y2, as shares of the picture. */
  corners: readonly number[];
  label?: string;
  colour: string;
  dashed?: boolean;
}

export function FrameBox({ corners, label, colour, dashed, children, ...rest }: Props) {
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = corners;
  const style = {
    inset: [y1, 1 - x2, 1 - y2, x1].map((share) => `${100 * share}%`).join(" "),
    borderStyle: dashed ? "dashed" : undefined,
    "--colour": colour,
  } as CSSProperties;
  return (
    <div {...rest} className={classes.box} style={style}>
      {label && <span className={classes.label}>{label}</span>}
      {children}
    </div>
  );
}
