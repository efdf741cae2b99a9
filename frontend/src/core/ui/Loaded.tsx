import { Button, Center, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import type { Failure } from "@/core/api/problems";

import { Notice } from "./Notice";

export function Waiting() {
  return (
    <Center py="xl" role="status" aria-label="Loading">
      <Loader size="sm" />
    </Center>
  );
}

interface Props<Data> {
  query: UseQueryResult<Data, Failure>;
  children: (data: Data) => ReactNode;
}

/** A query's data once it is there. What was shown stays through a refresh that fails. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Waiting />;
  const retry = (
    <Button size="xs" variant="default" onClick={() => void query.refetch()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="error" actions={retry}>
      {query.error.detail}
    </Notice>
  );
}
