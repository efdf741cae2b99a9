const significant = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  signDisplay: "negative",
});
const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const formatNumber = (value: number) => significant.format(value);
export const formatPercent = (share: number) => `${Math.round(share * 100)}%`;
export const formatMoment = (iso: string) => moment.format(new Date(iso));
/** A bare date would be taken as UTC, and show as the day before in the Americas. */
export const formatDay = (isoDate: string) => day.format(new Date(`${isoDate}T00:00`));
export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function formatCount(count: number, one: string, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function formatClock(seconds: number) {
  const tenths = Math.round(Math.abs(seconds) * 10);
  const sign = tenths && seconds < 0 ? "-" : "";
  return `${sign}${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

export function formatBytes(bytes: number) {
  const units = ["bytes", "kB", "MB", "GB", "TB"];
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(rounded || 1) / 3), units.length - 1);
  return `${formatNumber(rounded / 1000 ** power)} ${units[power]}`;
}
