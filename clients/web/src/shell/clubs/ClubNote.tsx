import { isolated } from "../../kit/wording";
import { request, tableRoute } from "../../protocol/http";
import type { TableClubReply } from "../../protocol/messages.generated";
import { useLoaded } from "../loading";
import { isWatchId } from "../routing/codes";
import { IconLink } from "../routing/navigation";
import { clubPath } from "../routing/routes";
import { homeText } from "./homeText";

/** An audience is not told whose table it is. */
const fetchClub = async (code: string) =>
  isWatchId(code) ? null : request<TableClubReply>(`${tableRoute(code)}/club`);

/** Says that a club will keep the result, and tells the host what would keep it from counting. */
export function ClubNote({ code, isHost = false }: { code: string; isHost?: boolean }) {
  const club = useLoaded("club", code, fetchClub).value?.club;
  if (!club) return null;
  return (
    <p class="soft">
      {homeText.atClub(isolated(club))} {isHost && homeText.unratedIf}
    </p>
  );
}

/** The way from a table to its club's other tables and standings. */
export function ClubLink({ code }: { code: string }) {
  const { value } = useLoaded("club", code, fetchClub);
  if (!value?.id) return null;
  return (
    <IconLink icon="flag" to={clubPath(value.id)}>
      <bdi translate={false}>{value.club}</bdi>
    </IconLink>
  );
}
