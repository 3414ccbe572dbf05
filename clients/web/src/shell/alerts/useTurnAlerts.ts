import { computed, effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Connection } from "../../protocol/connection";
import { isHidden } from "../link/visibility";
import { raiseBadge } from "./badge";
import { callsOn, MOVE, SECRET } from "./calls";
import { buzz, chime } from "./nudges";
import { preferences } from "./preferences";
import { clearNotifications, enrol, mayNotify } from "./push";
import { text } from "./text";

function headline(call: string): string {
  if (call.startsWith(SECRET)) return text.secretTurn;
  return call === MOVE ? text.yourMove : text.asked;
}

/** Tells a seat's player, in the ways they have chosen, that the table awaits them. */
export function useTurnAlerts(connection: Connection): void {
  useEffect(() => {
    const stops = [keepBadge, nudgeOnCall, keepPush].map((start) => start(connection));
    return () => stops.forEach((stop) => stop());
  }, [connection]);
}

function keepBadge({ view, ended }: Connection): () => void {
  const words = computed(() => (ended.value ? undefined : callsOn(view.value).map(headline)[0]));
  return effect(() => (words.value ? raiseBadge(text.badge(words.value)) : undefined));
}

/** Once for each new call: not for those found on arrival, nor between the steps of a turn. */
function nudgeOnCall(connection: Connection): () => void {
  let known: string[] | undefined;
  return effect(() => {
    const view = connection.view.value;
    if (!view) return;
    const calls = callsOn(view);
    if (calls.some((call) => known && !known.includes(call))) nudge();
    known = calls;
  });
}

function nudge(): void {
  const { sound, vibration } = preferences.peek();
  if (sound) chime();
  if (vibration) buzz();
}

function keepPush({ view, status, options: { token } }: Connection): () => void {
  const code = computed(() => view.value?.table.code);
  const isCalled = computed(() => callsOn(view.value).length > 0);
  const isWanted = computed(
    () => preferences.value.push && view.value?.table.status !== "finished",
  );
  const stopEnrolling = effect(() => {
    if (token && code.value && isWanted.value && status.value === "live" && mayNotify())
      void enrol(code.value, token);
  });
  let wasCalled = false;
  const stopClearing = effect(() => {
    const isAnswered = wasCalled && !isCalled.value;
    wasCalled = isCalled.value;
    if (code.value && (!isHidden.value || isAnswered)) void clearNotifications(code.value);
  });
  return () => {
    stopEnrolling();
    stopClearing();
  };
}
