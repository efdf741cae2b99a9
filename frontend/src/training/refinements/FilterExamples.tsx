import { SimpleGrid, Stack, Text, Title } from "@mantine/core";

import type { CycleOutput } from "@/core/api/schema";
import { Loaded } from "@/core/ui/Loaded";

import { StillPicture, useStills } from "./StillPicture";

const KINDS = {
  out_of_place: ["Out of place", "The box lay far from where the others were at that time."],
  fleeting: ["Seen too briefly", "The box could not be followed through the frames around it."],
  gap: ["Gaps filled", "It was there just before and just after, so a box was added."],
  missing_hand: [
    "Something may be missing",
    "There are fewer boxes than usual, so the rest of the frame was not learnt as background.",
  ],
};

export function FilterExamples({ cycle }: { cycle: CycleOutput }) {
  return (
    <Loaded query={useStills(cycle)}>
      {(stills) =>
        stills.every(({ kind }) => kind === "clip") ? (
          <Text size="sm">
            There are none: no filter changed a frame, or the videos can no longer be shown.
          </Text>
        ) : (
          Object.entries(KINDS).map(([kind, [title, reason]]) => {
            const examples = stills.filter((still) => still.kind === kind);
            return (
              examples.length > 0 && (
                <Stack key={kind} gap={4}>
                  <Title order={3}>{title}</Title>
                  <Text size="sm" c="dimmed">
                    {reason}
                  </Text>
                  <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="xs">
                    {examples.map((still) => (
                      <StillPicture key={still.id} still={still} boxes={still.boxes} />
                    ))}
                  </SimpleGrid>
                </Stack>
              )
            );
          })
        )
      }
    </Loaded>
  );
}
