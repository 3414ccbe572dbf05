import { signal } from "@preact/signals";
import { fetchPushKey, Refused, subscribePush, unsubscribePush } from "../../protocol/http";
import { ROOT } from "../../protocol/root";
import { prefer } from "./preferences";
import { text } from "./text";

/** Why the latest attempt to be notified failed. */
export const pushTrouble = signal<string>();

/** The table of each token that this page has asked to be notified for. */
const enrolled = new Map<string, string>();

/** Why this page cannot have notifications, whatever its user wishes. */
export function whyNoPush(): string | false {
  if (!isSecureContext) return text.push.insecure;
  if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator))
    return "standalone" in navigator ? text.push.needsInstall : text.push.unsupported;
  return Notification.permission === "denied" && text.push.denied;
}

export const mayNotify = () => !whyNoPush() && Notification.permission === "granted";

/** To be called from a tap, or the browser will not ask. */
export async function turnPushOn(): Promise<void> {
  const permission = await Notification.requestPermission();
  pushTrouble.value = permission === "denied" ? text.push.denied : undefined;
  prefer("push", permission === "granted");
}

export async function turnPushOff(): Promise<void> {
  prefer("push", false);
  pushTrouble.value = subscribing = undefined;
  const current = await (await worker())?.pushManager.getSubscription();
  if (!current) return;
  // Other tables find out from the push service, which refuses their next message.
  const leaving = [...enrolled].map(([token, code]) =>
    unsubscribePush(code, token, current.endpoint),
  );
  enrolled.clear();
  await Promise.allSettled([...leaving, current.unsubscribe()]);
}

let subscribing: Promise<PushSubscription> | undefined;

/** Done on every visit, as a browser may change its subscription at any time. */
export async function enrol(code: string, token: string): Promise<void> {
  try {
    const subscription = await (subscribing ??= subscribe());
    enrolled.set(token, code);
    await subscribePush(code, token, subscription.toJSON());
    pushTrouble.value = undefined;
  } catch (error) {
    subscribing = undefined;
    pushTrouble.value = error instanceof Refused ? error.message : text.push.failed;
  }
}

async function subscribe(): Promise<PushSubscription> {
  const registration = await navigator.serviceWorker.register(`${ROOT}/sw.js`);
  // Not `serviceWorker.ready`, which may give the worker of an enclosing site.
  const [key] = await Promise.all([fetchPushKey(), activated(registration)]);
  const { pushManager } = registration;
  const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  // A subscription belongs to one key, and a server with a new store has another.
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (old && oldKey.join() !== applicationServerKey.join()) await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** Never the worker of an enclosing site, whose push subscription is not ours to end. */
async function worker(): Promise<ServiceWorkerRegistration | undefined> {
  const found = mayNotify() ? await navigator.serviceWorker.getRegistration(`${ROOT}/`) : undefined;
  return found?.scope === `${location.origin}${ROOT}/` ? found : undefined;
}

function activated({ active, installing, waiting }: ServiceWorkerRegistration): Promise<void> {
  const starting = installing ?? waiting;
  return new Promise((resolve, reject) => {
    if (active || !starting) resolve();
    starting?.addEventListener("statechange", () => {
      if (starting.state === "activated") resolve();
      if (starting.state === "redundant") reject(new Error("The service worker did not start."));
    });
  });
}

export async function clearNotifications(code: string): Promise<void> {
  for (const shown of (await (await worker())?.getNotifications({ tag: code })) ?? [])
    shown.close();
}
