import type { SubjectName } from "@/core/api/schema";
import { optionsOf } from "@/core/ui/options";

export const LEVEL_OPTIONS = optionsOf({
  "": "Not known",
  novice: "Novice",
  intermediate: "Intermediate",
  expert: "Expert",
});

export function subjectLabel({ code, name }: SubjectName) {
  return name ? `${name} (${code})` : code;
}
