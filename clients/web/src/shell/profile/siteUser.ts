import { effect, signal } from "@preact/signals";
import { forgetSeatsOf } from "../people/seats";
import { knownProfiles, siteUser } from "./profiles";

/** The site's last user may have signed out since, so nothing of theirs is shown before asking. */
export const isCheckingUser = signal(siteUser() !== undefined);

/** Takes a user's seats out of this browser when they sign out of the site around it. */
export function followSiteUser(): void {
  let last: string | undefined;
  effect(() => {
    const id = siteUser()?.id;
    if (last && last !== id) forgetSeatsOf(last);
    last = id;
  });
  const check = (again: boolean) => {
    if (!siteUser()) return;
    // If the server cannot say, the seats stay: an outage is not a signing-out.
    void knownProfiles(again)
      .catch(() => undefined)
      .then(() => (isCheckingUser.value = false));
  };
  check(false);
  // People sign out in another tab, or on a page from which they then go back to this one.
  document.addEventListener("visibilitychange", () => !document.hidden && check(true));
}
