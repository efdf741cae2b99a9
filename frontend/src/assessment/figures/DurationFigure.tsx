import { levelStyle, WHOLES } from "@/assessment/skill/levels";
import type { CohortFigures } from "@/core/api/schema";
import { BoxMark, extentOf } from "@/core/charts/BoxMark";
import { Chart } from "@/core/charts/Chart";
import { Legend } from "@/core/charts/series";
import { formatNumber } from "@/core/ui/format";
import { Section } from "@/core/ui/Section";

export function DurationFigure({ figures }: { figures: CohortFigures }) {
  const { covers, durations, levels } = figures;
  const whole = covers === "attempt";
  const rank = (level: string | null) => levels.indexOf(level ?? "");
  const sessions = durations.toSorted(
    (a, b) => rank(a.level) - rank(b.level) || a.subject.localeCompare(b.subject),
  );
  const [, longest] = extentOf(sessions.map(({ duration_s }) => duration_s));

  function describe(step: number) {
    const { subject, level, duration_s: box } = sessions[step - 1]!;
    const who = `${subject} (${levelStyle(level).label})`;
    if (whole) return `${who}: ${formatNumber(box.median)} s.`;
    return `${who}: median ${formatNumber(box.median)} s, middle half ${formatNumber(box.lower_quartile)} to ${formatNumber(box.upper_quartile)} s.`;
  }

  return (
    <Section
      title="Duration by session"
      lead={
        whole
          ? "Each mark is the whole time of one attempt."
          : "Each box is the middle half of one session's repetitions, with a mark at the median."
      }
    >
      <Legend entries={[...new Set(sessions.map(({ level }) => level))].map(levelStyle)} />
      <Chart
        label={`Duration of ${WHOLES[covers]} in each session`}
        x={{ label: "Session, by level and subject", domain: [1, sessions.length] }}
        y={{ label: whole ? "Seconds" : "Seconds a repetition", domain: [0, longest] }}
        describe={describe}
      >
        {(x, y) =>
          sessions.map(({ example_id, level, duration_s }, place) => (
            <BoxMark
              key={example_id}
              box={duration_s}
              series={levelStyle(level).series}
              centre={x(place + 1)}
              width={Math.min((x(1) - x(0)) * 0.6, 28)}
              y={y}
            />
          ))
        }
      </Chart>
    </Section>
  );
}
