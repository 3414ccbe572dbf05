import type { ComponentType } from "preact";
import type { Outcome, ScreenProps, StorybookProps } from "../kit/game";
import { addCatalogue, hasCatalogue } from "../kit/language";
import type { Course } from "../kit/learning/lessons";
import { fetchWords } from "../protocol/http";

interface Module<Props> {
  default: ComponentType<Props>;
}

const screens = import.meta.glob<Module<ScreenProps>>("../games/*/screen.tsx");
const guides = import.meta.glob<Module<object>>("../games/*/guide.tsx");
const covers = import.meta.glob<Module<object>>("../games/*/cover.tsx");
const storybooks = import.meta.glob<Module<StorybookProps>>("../games/*/storybook.tsx");
const courses = import.meta.glob<{ default: Course }>("../games/*/learning/course.ts");
const summaries = import.meta.glob<{ default: (props: StorybookProps) => Outcome }>(
  "../games/*/summary.ts",
);

const courseOf = (game: string) => courses[`../games/${game}/learning/course.ts`];
const storybookOf = (game: string) => storybooks[`../games/${game}/storybook.tsx`];
const guideOf = (game: string) => guides[`../games/${game}/guide.tsx`];

/** A module says its fixed sentences as it loads, so the game's catalogue must come first. */
async function withWords<T>(game: string, load?: () => Promise<T>): Promise<T | undefined> {
  if (load && !hasCatalogue(game)) addCatalogue(game, await fetchWords(game));
  return load?.();
}

export const loadGenericScreen = async (game: string): Promise<Module<ScreenProps>> =>
  (await import("./generic/ownScreen")).loadOwnScreen(game, true);
export const loadScreen = async (game: string): Promise<Module<ScreenProps>> =>
  (await withWords(game, screens[`../games/${game}/screen.tsx`])) ??
  (await import("./generic/ownScreen")).loadOwnScreen(game);
export const loadCover = async (game: string) => covers[`../games/${game}/cover.tsx`]?.();
export const loadGuide = async (game: string) => withWords(game, guideOf(game));
export const hasCover = (game: string) => `../games/${game}/cover.tsx` in covers;
export const hasGuide = (game: string) => guideOf(game) !== undefined;
export const loadCourse = async (game: string) => (await withWords(game, courseOf(game)))?.default;
export const hasCourse = (game: string) => courseOf(game) !== undefined;
export const loadSummary = async (game: string) =>
  withWords(game, summaries[`../games/${game}/summary.ts`]);
export const loadStorybook = async (game: string) => withWords(game, storybookOf(game));
export const hasStorybook = (game: string) => storybookOf(game) !== undefined;
