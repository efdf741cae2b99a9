import { max, sum } from "d3-array";
import { scaleLinear } from "d3-scale";
import { useMemo } from "react";

import type { VideoInfo, VideoTimeline } from "@/core/api/schema";

import type { BOTH_HANDS } from "./hands";
import classes from "./player.module.css";

/** Lightness rises with time spent, so that the map reads without its hues. */
const glow = scaleLinear([0, 0.5, 1], ["rgba(90,20,130,0)", "rgba(235,80,40,0.7)", "#fff9c4e6"]);

interface Props {
  heat: VideoTimeline["heat"];
  hands: readonly (typeof BOTH_HANDS)[number][];
  info: VideoInfo;
}

/** One pixel a cell, which the browser smooths as it enlarges it. */
function paint(grids: number[][][]) {
  const cells = (grids[0] ?? []).map((row, y) => row.map((_, x) => sum(grids, (g) => g[y]![x])));
  const most = max(cells.flat()) || 1;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [cells[0]?.length ?? 1, cells.length || 1];
  const context = canvas.getContext("2d")!;
  cells.forEach((row, y) =>
    row.forEach((seconds, x) => {
      // A hand rests in one place for so long that its paths would not show beside it.
      context.fillStyle = glow(Math.sqrt(seconds / most));
      context.fillRect(x, y, 1, 1);
    }),
  );
  return canvas.toDataURL();
}

export function HeatOverlay({ heat, hands, info: { width, height } }: Props) {
  const picture = useMemo(() => paint(hands.map((hand) => heat[hand] ?? [])), [heat, hands]);
  return (
    <svg
      viewBox={`0 0 ${width} ${height}`}
      className={classes.overlay}
      role="img"
      aria-label="Heat map: brighter where the hands spent longer"
    >
      <rect width={width} height={height} className={classes.dusk} />
      <image
        href={picture}
        width={width}
        height={height}
        preserveAspectRatio="none"
        filter={`blur(${Math.max(width, height) / 150}px)`}
      />
    </svg>
  );
}
