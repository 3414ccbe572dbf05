/**
 * Reloads an open page into the server's new build, at a moment when that loses nothing.
 *
 * Seats, drafts and unsent moves are in storage already. The page looks for a new build only when
 * something has happened, never because it has just loaded, and each reload waits longer than the
 * last. So nodes that run different builds cannot keep it reloading.
 */
import { ROOT } from "../../protocol/root";
import { isAllStored, isStored } from "../../protocol/storage";
import { timeout } from "../../protocol/timeout";

const PAUSES_S = [0, 2, 8, 30, 120, 300];
/** After this long without a reload, the pauses start again from the shortest. */
const SETTLED_MS = 600_000;
const RELOADS = "longtable.reloads";
const IDLE_MS = 3000;
const RETRY_MS = 1000;
const PATIENCE_MS = 10_000;

/** A build is known by its first script and style sheet, whose names hash all that they load. */
const buildOf = (page: Document) =>
  [...page.querySelectorAll("script[type=module], link[rel=stylesheet]")]
    .map((element) => element.getAttribute("src") ?? element.getAttribute("href"))
    .join();

let ownBuild = "";
let touchedAt = -Infinity;
let isLooking = false;
/** Part of this build has failed to load. A browser remembers that until the page is reloaded. */
let isIncomplete = false;
const failedImports = new WeakSet();
const edited = new Set<HTMLInputElement | HTMLTextAreaElement>();

const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));

async function servedBuild(): Promise<string | undefined> {
  try {
    const response = await fetch(`${ROOT}/`, { cache: "no-store", signal: timeout(PATIENCE_MS) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A proxy, or a hotel's network, may have answered in the server's place.
    return page.querySelector("meta[name=longtable-root]") ? buildOf(page) : undefined;
  } catch {
    return undefined;
  }
}

function wouldLoseSomething(): boolean {
  const isUnsaved = [...edited].some(
    (field) => field.isConnected && field.value !== "" && !isStored(field.value),
  );
  // A sheet may hold choices that are kept nowhere. One for writing in is judged by its text.
  const isInSheet = [...document.querySelectorAll("dialog[open]")].some(
    (sheet) => !sheet.querySelector("textarea"),
  );
  const isInUse = isInSheet || performance.now() - touchedAt < IDLE_MS;
  return isUnsaved || !isAllStored() || (isInUse && !isIncomplete);
}

/** The times of this tab's latest run of reloads, the last one first. */
function reloads(): number[] {
  const times = JSON.parse(sessionStorage.getItem(RELOADS) ?? "[]") as number[];
  return Date.now() - (times[0] ?? 0) < SETTLED_MS ? times : [];
}

function isTooSoon(): boolean {
  const times = reloads();
  const pause = PAUSES_S[Math.min(times.length, PAUSES_S.length - 1)] ?? 0;
  return Date.now() < (times[0] ?? 0) + 1000 * pause;
}

async function upgrade(): Promise<void> {
  const mustWait = () => isTooSoon() || wouldLoseSomething();
  for (;;) {
    const served = await servedBuild();
    if (!isIncomplete && (served ?? ownBuild) === ownBuild) return;
    if (served !== undefined && !mustWait()) break;
    // The server is then asked again, as a reload while it is down would leave no page at all.
    do await sleep(RETRY_MS);
    while (mustWait());
  }
  sessionStorage.setItem(RELOADS, JSON.stringify([Date.now(), ...reloads()]));
  location.reload();
}

export function lookForUpgrade(): void {
  if (isLooking) return;
  isLooking = true;
  // It fails where storage is blocked. Reloads cannot be counted there, so it is not tried again.
  upgrade().then(
    () => (isLooking = false),
    () => undefined,
  );
}

/** Call this with whatever keeps a screen from showing. If that is missing code, the page reloads. */
export function reloadIfCodeIsMissing(error: unknown): void {
  if (!(error instanceof Error && failedImports.has(error))) return;
  isIncomplete = true;
  lookForUpgrade();
}

/** Call this before anything has added a style sheet to the page. */
export function followUpgrades(): void {
  ownBuild = buildOf(document);
  addEventListener("vite:preloadError", ({ payload }) => {
    if (payload instanceof Error) failedImports.add(payload);
    lookForUpgrade();
  });
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpgrade());
  const touch = ({ type, target }: Event) => {
    touchedAt = performance.now();
    const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (type !== "input" || !isField || /^(checkbox|radio|range|number)$/.test(target.type)) return;
    for (const field of edited) if (!field.isConnected) edited.delete(field);
    edited.add(target);
  };
  for (const type of ["pointerdown", "keydown", "input"])
    addEventListener(type, touch, { capture: true });
}
