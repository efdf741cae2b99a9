import { QueryClientProvider } from "@tanstack/react-query";
import { renderHook } from "@testing-library/react";
import type { ReactNode } from "react";

import { queryClient } from "@/core/api/cache";

const wrapper = ({ children }: { children: ReactNode }) => (
  <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>
);

/** With the application's own cache. */
export const mount = <Result, Props>(hook: (props: Props) => Result, initialProps?: Props) =>
  renderHook(hook, { wrapper, initialProps });
