import { useParams, useSearchParams } from "react-router";

/** The `:id` in the page's path. */
export function useRouteId() {
  return useParams().id ?? "";
}

/** Filters kept in the address, so that they survive a reload, Back and a shared link. */
export function useFilters<Name extends string>() {
  const [search, setSearch] = useSearchParams();
  const filters = Object.fromEntries(search) as Partial<Record<Name, string>>;
  function change(changes: Partial<Record<Name, string | null>>) {
    const entries = Object.entries<string | null | undefined>({ ...filters, ...changes });
    const kept = entries.filter((entry): entry is [string, string] => Boolean(entry[1]));
    setSearch(kept, { replace: true });
  }
  return [filters, change] as const;
}
