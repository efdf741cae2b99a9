type Part<Whole> = Whole extends object ? { [Key in keyof Whole]?: Part<Whole[Key]> } : Whole;

/** A record with only the fields that a test is about. */
export const partial = <Whole>(fields: Part<Whole>) => fields as Whole;

export function fileOf(name: string, size = 10) {
  return Object.defineProperty(new File(["x"], name, { lastModified: 1 }), "size", { value: size });
}

/** Park and Miller's generator, from 0 to 1. */
export function seeded(seed: number) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}
