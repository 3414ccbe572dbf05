import browserslistToEsbuild from "browserslist-to-esbuild";
import hasPseudo from "css-has-pseudo";
import { defineConfig, type UserConfig } from "vite";
import { parsedMessages } from "./vite.messages.ts";

/** `npm run dev` talks to a `longtable serve` on its default port. */
const SERVER = "127.0.0.1:8000";
const outDir = "../../server/longtable/web/static";
const target = browserslistToEsbuild();

const pages: UserConfig = {
  // Relative, so that one build works under any path.
  base: "./",
  plugins: [parsedMessages()],
  // Adds a twin of each rule with :has(), for src/browser/polyfills.ts to switch on.
  css: { postcss: { plugins: [hasPseudo()] } },
  build: {
    target,
    outDir,
    emptyOutDir: true,
    // The pages' content security policy allows no fonts from data: addresses.
    assetsInlineLimit: 0,
    // The home page shows every cover, and as a dozen files they would be half headers.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "index", tags: ["$initial"] },
            { name: "covers", test: /games[\\/].*cover\.tsx$/ },
          ],
        },
      },
    },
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
    target,
    outDir,
    emptyOutDir: false,
    lib: { entry: "src/protocol/index.ts", formats: ["es"], fileName: () => "longtable.js" },
  },
};

/**
 * The page of `longtable dev`. It is built apart, so that the players' pages share no file with it,
 * and into a folder that `longtable serve` has no route to.
 */
const authors: UserConfig = {
  base: "/dev/",
  plugins: [parsedMessages()],
  publicDir: false,
  build: { ...pages.build, outDir: `${outDir}/dev`, rolldownOptions: { input: "dev.html" } },
};

const MODES: Partial<Record<string, UserConfig>> = { client, authors };

export default defineConfig(({ mode }) => MODES[mode] ?? pages);
