import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["web/test/*.test.js"],
    // Each file starts a browser, and more at once would starve a small machine.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
