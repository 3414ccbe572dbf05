import { text } from "../../kit/text";
import { currentPath, PageLink } from "../routing/navigation";
import { canHaveProfiles, profiles } from "./profiles";

/** Shown wherever a new device might otherwise make a second profile for the same person. */
export function SignInLink() {
  if (!canHaveProfiles || profiles.value.length > 0) return null;
  // The way back is in the fragment, which is sent nowhere, as it may hold a club's invitation.
  const back = encodeURIComponent(currentPath.value + location.hash);
  return (
    <PageLink to={`/profile#back=${back}`} class="elsewhere">
      {text.home.elsewhere}
    </PageLink>
  );
}
