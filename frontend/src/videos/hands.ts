/** The two hands differ in line and label too, so that colour is never the only sign. */
export const HANDS = {
  dominant: { label: "Dominant", colour: "#ffd43b", dashes: undefined },
  non_dominant: { label: "Non-dominant", colour: "#66e3ff", dashes: "8 5" },
};
