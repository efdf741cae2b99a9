import type { SubjectName } from "@/api/schema";
import { optionsOf } from "@/ui/options";

export const LEVEL_OPTIONS = optionsOf({
  "": "Not known",
  novice: "Novice",
  intermediate: "Intermediate",
  expert: "Expert",
});

export function subjectLabel({ code, name }: SubjectName) {
  return name ? `${name} (${code})` : code;
}
