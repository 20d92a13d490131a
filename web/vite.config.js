import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  server: { host: "127.0.0.1" },
  // The notation, the roller and the charts are all needed for the first view.
  build: { chunkSizeWarningLimit: 800 },
  worker: { format: "es" },
});
