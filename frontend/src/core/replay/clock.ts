import { clamp } from "@mantine/hooks";
import { useSyncExternalStore } from "react";

interface Pace {
  time: number;
  playing: boolean;
  speed: number;
}

/** The moment that a replay shows. It is outside React, since it changes every frame. */
export abstract class Clock implements Pace {
  time = 0;
  playing = false;
  speed = 1;
  /** Of clocks that run in step, the one whose controls were used last sets the pace. */
  leads = false;
  /** Whether the clock that it last followed was outside its span. */
  beyond = false;
  abstract duration: number;
  private readonly listeners = new Set<() => void>();

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  seek(time: number) {
    this.time = clamp(time, 0, this.duration);
    this.lead();
  }

  setSpeed(speed: number) {
    this.speed = speed;
    this.lead();
  }

  play() {
    this.playing = true;
    this.seek(this.time < this.duration ? this.time : 0);
  }

  pause() {
    this.playing = false;
    this.lead();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** Keeps another's pace, and waits at either end while that one is beyond it. */
  follow({ time, playing, speed }: Pace) {
    this.leads = false;
    this.time = clamp(time, 0, this.duration);
    this.beyond = this.time !== time;
    this.playing = playing && !this.beyond;
    this.speed = speed;
    this.apply();
    this.announce();
  }

  /** Sets whatever drives this clock to its time, speed and state. */
  protected abstract apply(): void;

  protected announce() {
    this.listeners.forEach((listener) => listener());
  }

  private lead() {
    this.leads = true;
    this.apply();
    this.announce();
  }
}

/** For what has no clock of its own, such as a plot and its hands. */
export class ReplayClock extends Clock {
  private until = Infinity;
  private frame = 0;

  constructor(readonly duration: number) {
    super();
  }

  override play(until = Infinity) {
    this.until = until;
    super.play();
  }

  protected apply() {
    cancelAnimationFrame(this.frame);
    if (!this.leads || !this.playing) return void (this.until = Infinity);
    let last: number | undefined;
    const advance = (now: number) => {
      const end = Math.min(this.until, this.duration);
      this.time = Math.min(this.time + ((now - (last ?? now)) / 1000) * this.speed, end);
      last = now;
      if (this.time === end) return this.pause();
      this.frame = requestAnimationFrame(advance);
      this.announce();
    };
    this.frame = requestAnimationFrame(advance);
  }
}

/** Renders again only when what `read` gives changes. */
export function useClock<Kind extends Clock, Value>(clock: Kind, read: (clock: Kind) => Value) {
  return useSyncExternalStore(clock.subscribe, () => read(clock));
}
