import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

import { LICENCES, moreLicences } from "./licences.js";

export default defineConfig({
  plugins: [react(), moreLicences()],
  resolve: {
    alias: {
      "@": "/src",
    },
  },
  build: {
    outDir: "../app/static",
    emptyOutDir: true,
    license: { fileName: LICENCES },
    // The API's documentation is one chunk of about this size, and loads only on its own page.
    chunkSizeWarningLimit: 1700,
  },
  test: {
    environment: "happy-dom",
    setupFiles: "src/core/testing/setup.ts",
    // One page for all files: loading the libraries takes longer than the tests.
    isolate: false,
    maxWorkers: 1,
    restoreMocks: true,
    // West of Greenwich, where a date taken as UTC shows as the day before.
    env: { TZ: "America/Los_Angeles" },
    testTimeout: 60_000,
  },
  server: { proxy: { "^/(api/|openapi.json)": "http://127.0.0.1:8000" } },
});
