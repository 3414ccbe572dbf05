import { text } from "../kit/text";
import { Home } from "./home/Home";
import { PasswordSheet } from "./password/PasswordSheet";
import { useOwnSeats } from "./profile/ownSeats";
import { isCheckingUser } from "./profile/siteUser";
import { isWatchId } from "./routing/codes";
import { currentPath } from "./routing/navigation";
import { onNeed } from "./routing/onNeed";
import { parseRoute } from "./routing/routes";
import { Loading, Trouble } from "./routing/Trouble";
import { TablePage } from "./table/TablePage";

const ProfilePage = onNeed("profile", () => import("./profile/ProfilePage"));
const ClubPage = onNeed("club", () => import("./clubs/ClubPage"));
const PAGES = {
  tv: onNeed("tv", () => import("./tv/TvPage")),
  replay: onNeed("replay", () => import("./replay/ReplayPage")),
  summary: onNeed("summary", () => import("./summary/SummaryPage")),
  storybook: onNeed("storybook", () => import("./storybook/StorybookPage")),
};

export function App() {
  return (
    <>
      {isCheckingUser.value ? <Loading /> : <CurrentPage />}
      <PasswordSheet />
    </>
  );
}

function CurrentPage() {
  const path = currentPath.value;
  const route = parseRoute(path);
  const code = "code" in route && !["watch", "tv"].includes(route.page) ? route.code : undefined;
  useOwnSeats(code && !isWatchId(code) ? code : undefined);
  switch (route.page) {
    case "home":
      return <Home />;
    case "table":
    case "watch":
      return (
        <TablePage
          key={path}
          code={route.code}
          watch={route.page === "watch" || isWatchId(route.code)}
        />
      );
    case "profile":
      return <ProfilePage />;
    case "club":
      return <ClubPage key={path} id={route.id} />;
    case "unknown":
      return <Trouble title={text.trouble.noPage} message={text.trouble.noPageHelp} />;
    default: {
      const Page = PAGES[route.page];
      return <Page key={path} code={route.code} />;
    }
  }
}
