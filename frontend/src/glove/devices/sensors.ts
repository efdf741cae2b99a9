import type {
  ChannelOutput as Channel,
  DeviceColumnOutput as Column,
  Reading,
  ReadingQuestion,
} from "@/core/api/schema";

export const HANDS = { "": "Not stated", left: "Left", right: "Right" };
export const FINGERS = {
  thumb: "Thumb",
  index: "Index",
  middle: "Middle",
  ring: "Ring",
  little: "Little",
};

type Where = NonNullable<Channel["place"] | Channel["finger"]>;

const isFinger = (where: Where | null): where is NonNullable<Channel["finger"]> =>
  where !== null && where in FINGERS;

/** The physical sensor of a channel. One that names none is a sensor by itself. */
const sensorOf = ({ sensor, name }: Channel) => sensor ?? name;

export function countSensors(columns: Column[]) {
  const read = columns.flatMap(({ role, channel }) => (role === "channel" && channel) || []);
  return new Set(read.map(sensorOf)).size;
}

function changed(
  columns: Column[],
  which: (channel: Channel) => boolean,
  changes: Partial<Channel>,
) {
  return columns.map((column) =>
    column.channel && which(column.channel)
      ? { ...column, channel: { ...column.channel, ...changes } }
      : column,
  );
}

export const withSide = (columns: Column[], name: string | null, side: Channel["side"]) =>
  changed(columns, ({ sensor }) => sensor === name, { side });

/** A bend sensor's finger is what it measures, and not where a tracker is worn. */
export const withPlace = (columns: Column[], name: string | null, where: Where | null) =>
  changed(
    columns,
    ({ sensor, kind }) => sensor === name && kind !== "bend",
    isFinger(where) ? { finger: where, place: null } : { finger: null, place: where },
  );

export const withUnit = (columns: Column[], unit: string | null) =>
  changed(columns, ({ kind }) => kind === "position", { unit });

/** The columns keep their channels, so the files still count as the same glove's. */
export function withIgnored(columns: Column[], sensors: string[], ignored = true): Column[] {
  const names = sensors.map((name) => name.toLowerCase());
  return columns.map((column) =>
    column.channel &&
    ["channel", "ignored"].includes(column.role) &&
    names.includes(sensorOf(column.channel).toLowerCase())
      ? { ...column, role: ignored ? "ignored" : "channel" }
      : column,
  );
}

/** With the answers that the server proposes, for the user to confirm. */
export function withProposals(columns: Column[], questions: ReadingQuestion[]) {
  const proposals = questions.flatMap(({ topic, sensors }) =>
    sensors.map((each) => ({ topic, ...each })),
  );
  return proposals.reduce(
    (all, { topic, name, side, unit }) =>
      topic === "hands"
        ? withSide(all, name, side)
        : changed(all, ({ sensor, kind }) => sensor === name && kind === "position", { unit }),
    columns,
  );
}

/** The sensors whose faults ignoring them would mend: dead ones, and any that block the score. */
export function faultySensors({ channels, findings }: Pick<Reading, "channels" | "findings">) {
  const findingsOf = ({ name }: Channel) => findings.filter(({ channel }) => channel === name);
  const isDead = (channel: Channel) => findingsOf(channel).some(({ kind }) => kind === "dead");
  const faulty = channels.filter(
    (channel) =>
      findingsOf(channel).some(({ blocks_score }) => blocks_score) ||
      channels.every((other) => sensorOf(other) !== sensorOf(channel) || isDead(other)),
  );
  const names = [...new Set(faulty.map(sensorOf))];
  // With nothing left to read, the fault is the recording's and not a sensor's.
  return channels.every((channel) => names.includes(sensorOf(channel))) ? [] : names;
}
