import { Notice } from "./Notice";

export function ErasureFlag({ of }: { of?: { learnt_from_erased: boolean } }) {
  if (!of?.learnt_from_erased) return null;
  return (
    <Notice tone="warning">
      This learnt from someone who has since been erased. Replace it with one that is trained
      without them.
    </Notice>
  );
}
