export interface Section {
  to: string;
  label: string;
  /** Other addresses that belong to it. */
  also?: string[];
}

export const isCurrent = ({ to, also = [] }: Omit<Section, "label">, pathname: string) =>
  [to, ...also].some(
    (path) => pathname === path || (path !== "/" && pathname.startsWith(`${path}/`)),
  );
