/** The two hands differ in line and label too, so that colour is never the only sign. */
export const HANDS = {
  dominant: { label: "Dominant", colour: "#ffd43b", ink: "#8a5a00", dashes: undefined },
  non_dominant: { label: "Non-dominant", colour: "#66e3ff", ink: "#0b6480", dashes: "8 5" },
};

export const BOTH_HANDS = ["dominant", "non_dominant"] as const;
