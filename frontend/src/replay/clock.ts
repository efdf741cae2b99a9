import { useSyncExternalStore } from "react";

/** The moment that a plot and its hands show. It is outside React, since it changes every frame. */
export class ReplayClock {
  time = 0;
  playing = false;
  speed = 1;
  private frame = 0;
  private readonly listeners = new Set<() => void>();

  constructor(readonly duration: number) {}

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  seek(time: number) {
    this.time = Math.min(Math.max(time, 0), this.duration);
    this.announce();
  }

  setSpeed(speed: number) {
    this.speed = speed;
    this.announce();
  }

  play(until = this.duration) {
    cancelAnimationFrame(this.frame);
    this.playing = true;
    this.seek(this.time < until ? this.time : 0);
    let last: number | undefined;
    const advance = (now: number) => {
      this.seek(Math.min(this.time + ((now - (last ?? now)) / 1000) * this.speed, until));
      last = now;
      if (this.time < until) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.frame = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.playing = false;
    this.announce();
  }

  private announce() {
    this.listeners.forEach((listener) => listener());
  }
}

/** Renders again only when what `read` gives changes. */
export function useClock<Value>(clock: ReplayClock, read: (clock: ReplayClock) => Value) {
  return useSyncExternalStore(clock.subscribe, () => read(clock));
}
