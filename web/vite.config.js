import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  server: { host: "127.0.0.1" },
  // The library and the charts are both needed for the first view, so there is nothing to split off.
  build: { chunkSizeWarningLimit: 800 },
  worker: { format: "es" },
});
