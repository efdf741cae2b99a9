import { Image, SimpleGrid } from "@mantine/core";

import type { DatasetOutput } from "@/core/api/schema";

interface Props {
  dataset: DatasetOutput;
  /** What follows a sample's address. */
  view?: string;
  showing: string;
}

export function Samples({ dataset, view = "", showing }: Props) {
  return (
    <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs">
      {Array.from({ length: dataset.sample_count }, (_, index) => (
        <Image
          key={index}
          src={`/api/v1/datasets/${dataset.id}/samples/${index}${view}`}
          alt={`Sample ${index + 1} ${showing}`}
          radius="sm"
          fit="contain"
          mah={280}
        />
      ))}
    </SimpleGrid>
  );
}
