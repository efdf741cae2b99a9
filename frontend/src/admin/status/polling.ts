/** A worker that dies sends no event, so the page asks. */
export const LIVE = { refetchInterval: 4_000 };

const UNITS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

export function formatWait(seconds: number) {
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["second", 1];
  const format = new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.max(0, Math.floor(seconds / length)));
}
