import { defineConfig } from "vite";

/** `npm run dev` talks to a `longtable serve` on its default port. */
const SERVER = "127.0.0.1:8000";

export default defineConfig({
  publicDir: false,
  build: {
    outDir: "../../server/longtable/web/static",
    emptyOutDir: true,
    // The pages' content security policy allows no fonts from data: addresses.
    assetsInlineLimit: 0,
  },
  server: {
    proxy: { "/api": `http://${SERVER}`, "/ws": { target: `ws://${SERVER}`, ws: true } },
  },
});
