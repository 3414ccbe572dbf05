import { signal } from "@preact/signals";
import type { ProfileName } from "../../protocol/messages.generated";
import { createProfile, fetchProfiles } from "../../protocol/profiles";
import { stored } from "../../protocol/storage";

/** A copy, so that a page need not wait. The cookies decide, and scripts cannot read those. */
const saved = stored<ProfileName[]>("profiles");

/** A page in a frame leaves profiles alone: the site around it could steer a tap on to them. */
export const canHaveProfiles = top === self;

const lastKnown = () => (canHaveProfiles ? saved.read() : undefined) ?? [];

/** The people who use this browser, with the site's user first, then whoever last sat down. */
export const profiles = signal(lastKnown());
addEventListener("storage", () => (profiles.value = lastKnown()));

/** Whoever is signed in to the site that this server is a part of. */
export const siteUser = () => profiles.value.find(({ site }) => site);

function setProfiles(people: ProfileName[]): void {
  const list = [...people.filter(({ site }) => site), ...people.filter(({ site }) => !site)];
  if (JSON.stringify(list) === JSON.stringify(profiles.peek())) return;
  profiles.value = list;
  saved.write(list);
}

export function keepProfile({ id, name, site }: ProfileName): void {
  setProfiles([{ id, name, site }, ...profiles.peek().filter((other) => other.id !== id)]);
}

export function dropProfile(id: string): void {
  setProfiles(profiles.peek().filter((other) => other.id !== id));
}

let asking: Promise<void> | undefined;

/** Asks the server whose cookies this browser has, once for each page or when told to `again`. */
export async function knownProfiles(again = false): Promise<ProfileName[]> {
  if (!canHaveProfiles) return [];
  if (again) asking = undefined;
  asking ??= fetchProfiles().then(
    (found) => {
      const place = ({ id }: ProfileName) => profiles.peek().findIndex((old) => old.id === id);
      setProfiles(found.sort((one, other) => place(one) - place(other)));
    },
    (error: unknown) => {
      asking = undefined;
      throw error;
    },
  );
  await asking;
  return profiles.peek();
}

export async function newProfile(name: string): Promise<string> {
  const { id, name: tidy } = await createProfile(name, deviceLabel());
  setProfiles([...profiles.peek(), { id, name: tidy }]);
  return id;
}

const plain = (name: string) => name.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();

export const isSameName = (one: string, other: string) => plain(one) === plain(other);

/** In the order in which to look: most browsers also call themselves by the later names. */
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux"];
const BROWSERS = ["Edg", "Firefox", "Chrome", "Safari"];
const SPELLED_OUT: Record<string, string> = { CrOS: "Chromebook", Edg: "Edge" };

/** Such as "iPhone · Safari", for telling a profile's devices apart. */
export function deviceLabel(): string {
  return [SYSTEMS, BROWSERS]
    .flatMap((names) => names.find((name) => navigator.userAgent.includes(name)) ?? [])
    .map((name) => SPELLED_OUT[name] ?? name)
    .join(" · ");
}
