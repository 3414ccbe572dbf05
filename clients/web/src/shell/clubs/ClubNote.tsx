import { isolated } from "../../kit/wording";
import { request, tableRoute } from "../../protocol/http";
import type { TableClubReply } from "../../protocol/messages.generated";
import { useLoaded } from "../loading";
import { homeText } from "./homeText";

const fetchClub = (code: string) => request<TableClubReply>(`${tableRoute(code)}/club`);

/** Tells whoever is about to sit down that a club will keep the result. */
export function ClubNote({ code }: { code: string }) {
  const club = useLoaded("club", code, fetchClub).value?.club;
  return club ? <p class="soft">{homeText.atClub(isolated(club))}</p> : null;
}
