import { parse } from "@formatjs/icu-messageformat-parser";
import type { Plugin } from "vite";

const PARSER = "@formatjs/icu-messageformat-parser";
const CALL = /(?<![\w.])(say(?:Rich)?\(\s*)("(?:[^"\\\n]|\\.)*")/g;

/**
 * Parses English messages at build time, so that an English page needs no parser, which is most of
 * the library's weight. src/kit/language.ts loads it for other languages and plug-in screens.
 */
export const parsedMessages = (): Plugin => ({
  name: "parsed-messages",
  enforce: "pre",
  resolveId(id, importer) {
    const isLibrary = id === PARSER && importer?.includes("/intl-messageformat/");
    return isLibrary ? this.resolve(`${PARSER}/no-parser.js`, importer) : null;
  },
  transform(source, id) {
    if (!/\/src\/.*\.tsx?$/.test(id) || id.includes("node_modules")) return null;
    const code = source.replace(CALL, (whole, call: string, literal: string) => {
      const english = JSON.parse(literal) as string;
      const isPlain = call.startsWith("say(") && !/[{<]/.test(english.replace(/\{\w+\}/g, ""));
      return isPlain ? whole : `${call}${JSON.stringify([english, parse(english)])}`;
    });
    return { code, map: null };
  },
});
