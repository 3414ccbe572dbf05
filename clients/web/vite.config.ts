import { defineConfig, type UserConfig } from "vite";

/** `npm run dev` talks to a `longtable serve` on its default port. */
const SERVER = "127.0.0.1:8000";
const outDir = "../../server/longtable/web/static";

const pages: UserConfig = {
  // Relative, so that one build works under any path.
  base: "./",
  build: {
    outDir,
    emptyOutDir: true,
    // The pages' content security policy allows no fonts from data: addresses.
    assetsInlineLimit: 0,
  },
  server: {
    proxy: {
      "/api": `http://${SERVER}`,
      "/healthz": `http://${SERVER}`,
      "/ws": { target: `ws://${SERVER}`, ws: true },
    },
  },
};

/** The protocol client as one module with no imports, at an address that never changes. */
const client: UserConfig = {
  publicDir: false,
  build: {
    outDir,
    emptyOutDir: false,
    lib: { entry: "src/protocol/index.ts", formats: ["es"], fileName: () => "longtable.js" },
  },
};

export default defineConfig(({ mode }) => (mode === "client" ? client : pages));
