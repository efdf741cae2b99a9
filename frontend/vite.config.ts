import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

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
  server: { proxy: { "^/(api/|openapi.json)": "http://127.0.0.1:8000" } },
});
