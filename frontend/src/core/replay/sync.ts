import { useEffect } from "react";

import type { Clock } from "./clock";

/** Turns one file's time into another's. The rate differs from 1 for slow motion or time-lapse. */
export interface Link {
  shift: number;
  rate: number;
}

export const across = ({ shift, rate }: Link, time: number) => time * rate + shift;
export const reversed = ({ shift, rate }: Link): Link => ({ shift: -shift / rate, rate: 1 / rate });

function pass(from: Clock, to: Clock, link: Link) {
  const { time, playing, speed } = from;
  to.follow({ time: across(link, time), playing, speed: speed * link.rate });
}

/** `other` follows `main`, and leads it for as long as its own controls are the ones in use. */
export function useSync(main: Clock, other: Clock, link: Link | undefined) {
  const { shift, rate } = link ?? {};
  useEffect(() => {
    if (shift === undefined || rate === undefined) return;
    const there = { shift, rate };
    let passing = false;
    const relay = (from: Clock, to: Clock, by: Link) => {
      if (passing) return;
      passing = true;
      pass(from, to, by);
      passing = false;
    };
    const lead = () => relay(main, other, there);
    const takeOver = () => other.leads && relay(other, main, reversed(there));
    if (other.leads && other.playing) takeOver();
    else lead();
    const stops = [
      main.subscribe(() => (main.leads || !other.leads) && lead()),
      other.subscribe(takeOver),
    ];
    return () => {
      stops.forEach((stop) => stop());
      if (!other.leads) other.follow({ time: other.time, playing: false, speed: 1 });
    };
  }, [main, other, shift, rate]);
}
