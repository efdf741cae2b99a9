import type { Section } from "@/core/shell/sections";

/** The pages behind the menu's one entry for detectors. */
export const TRAINING_TABS: Section[] = [
  { to: "/detectors", label: "Detectors", also: ["/cameras", "/refinements"] },
  { to: "/datasets", label: "Datasets" },
  { to: "/pre-training", label: "Pre-training" },
];
