import type { ComponentType } from "preact";
import type { Outcome, ScreenProps, StorybookProps } from "../kit/game";
import type { Course } from "../kit/learning/lessons";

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

export const loadGenericScreen = async (game: string): Promise<Module<ScreenProps>> =>
  (await import("./generic/ownScreen")).loadOwnScreen(game, true);
export const loadScreen = async (game: string): Promise<Module<ScreenProps>> =>
  screens[`../games/${game}/screen.tsx`]?.() ??
  (await import("./generic/ownScreen")).loadOwnScreen(game);
export const loadCover = async (game: string) => covers[`../games/${game}/cover.tsx`]?.();
export const loadGuide = async (game: string) => guideOf(game)?.();
export const hasCover = (game: string) => `../games/${game}/cover.tsx` in covers;
export const hasGuide = (game: string) => guideOf(game) !== undefined;
export const loadCourse = async (game: string) => (await courseOf(game)?.())?.default;
export const hasCourse = (game: string) => courseOf(game) !== undefined;
export const loadSummary = async (game: string) => summaries[`../games/${game}/summary.ts`]?.();
export const loadStorybook = async (game: string) => storybookOf(game)?.();
export const hasStorybook = (game: string) => storybookOf(game) !== undefined;
