import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page work from any folder of any host.
  base: "./",
  server: { host: "127.0.0.1" },
  worker: { format: "es" },
});
