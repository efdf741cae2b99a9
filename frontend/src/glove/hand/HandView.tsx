import { Box, Text } from "@mantine/core";
import { useCallback, useEffect, useState } from "react";

import type { JointFlexion } from "@/core/api/schema";
import { type ReplayClock, useClock } from "@/core/replay/clock";

import type { Poses } from "./model";
import { HandScene } from "./scene";

export interface Viewpoint {
  turnDeg: number;
  mirrored: boolean;
  markedFinger: JointFlexion["finger"] | null;
}

interface Props extends Viewpoint {
  label: string;
  colour: number;
  poses?: Poses;
  clock: ReplayClock;
  rowAt: (time: number) => number;
}

export function HandView({
  label,
  colour,
  poses,
  clock,
  rowAt,
  turnDeg,
  mirrored,
  markedFinger,
}: Props) {
  const [scene, setScene] = useState<HandScene | "unavailable">();
  const row = useClock(clock, ({ time }) => rowAt(time));

  const mount = useCallback(
    (holder: HTMLDivElement) => {
      try {
        const made = new HandScene(holder, colour);
        setScene(made);
        return () => made.dispose();
      } catch {
        setScene("unavailable");
      }
    },
    [colour],
  );

  useEffect(() => {
    if (!(scene instanceof HandScene)) return;
    if (poses) scene.hand.pose(poses, row);
    scene.hand.mark(markedFinger);
    scene.face(turnDeg, mirrored);
    scene.draw();
  }, [scene, poses, row, turnDeg, mirrored, markedFinger]);

  if (scene === "unavailable") {
    return (
      <Text size="sm" c="dimmed" p="sm">
        The 3D hand needs WebGL, which this browser does not offer.
      </Text>
    );
  }
  return (
    <Box
      ref={mount}
      role="img"
      aria-label={label}
      h={{ base: 180, sm: 250 }}
      style={{ overflow: "hidden" }}
    />
  );
}
