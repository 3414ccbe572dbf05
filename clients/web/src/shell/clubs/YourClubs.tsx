import { Icon } from "../../kit/Icon";
import { isolated } from "../../kit/wording";
import { Refused, request } from "../../protocol/http";
import type { MyClub, MyClubsReply } from "../../protocol/messages.generated";
import { Awaited } from "../home/Awaited";
import { profiles } from "../profile/profiles";
import { PageLink } from "../routing/navigation";
import { clubPath, tablePath } from "../routing/routes";
import { homeText as text } from "./homeText";
import { usePolled } from "./usePolled";

const REFRESH_MS = 5000;
const MOST_LOBBIES = 3;

/** Each club of these profiles once, as the first of them who is a member sees it. */
export async function clubsOf(ids: string[]): Promise<(MyClub & { profile: string })[]> {
  const own = async (profile: string) => {
    try {
      const { clubs } = await request<MyClubsReply>("/api/me/clubs", { profile });
      return clubs.map((club) => ({ ...club, profile }));
    } catch (error) {
      if (error instanceof Refused) return [];
      throw error;
    }
  };
  const all = (await Promise.all(ids.map(own))).flat();
  return all.filter((club, place) => all.findIndex(({ id }) => id === club.id) === place);
}

/** The home page's shelf: this browser's clubs, and their tables at which somebody is waiting. */
export function YourClubs() {
  const ids = profiles.value.map(({ id }) => id);
  const { value: clubs } = usePolled(ids.join(), REFRESH_MS, () => clubsOf(ids));
  if (!clubs) return <Awaited />;
  if (!clubs.length) return null;
  const lobbies = clubs.flatMap((club) =>
    club.tables
      .filter(({ free, mine, seats }) => free > 0 && !mine && seats.length > 0)
      .slice(0, MOST_LOBBIES)
      .map((table) => ({ ...table, club: club.name })),
  );
  return (
    <section class="stack">
      <h2>{text.title}</h2>
      <ul class="tiles recent paged" aria-label={text.title}>
        {lobbies.map(({ code, title, seats, club }) => (
          <li key={code} class="panel row">
            <PageLink to={tablePath(code)} class="row grow">
              <span class="grow">
                <b>{title}</b>
                <small class="soft">
                  {text.waiting(
                    seats.map(({ name }) => isolated(name)),
                    isolated(club),
                  )}
                </small>
              </span>
              <span class="tag call">{text.join}</span>
            </PageLink>
          </li>
        ))}
        {clubs.map(({ id, name, members, tables }) => (
          <li key={id} class="panel row">
            <PageLink to={clubPath(id)} class="row grow">
              <Icon name="flag" />
              <span class="grow">
                <b dir="auto">{name}</b>
                <small class="soft">{text.size(members, tables.length)}</small>
              </span>
              <Icon name="next" />
            </PageLink>
          </li>
        ))}
      </ul>
    </section>
  );
}
