import { text } from "../kit/text";
import { Home } from "./Home";
import { currentPath } from "./navigation";
import { parseRoute } from "./routes";
import { TablePage } from "./TablePage";
import { Trouble } from "./Trouble";

export function App() {
  const path = currentPath.value;
  const route = parseRoute(path);
  switch (route.page) {
    case "home":
      return <Home />;
    case "table":
      return <TablePage key={path} code={route.code} watch={route.watch} />;
    case "unknown":
      return <Trouble title={text.trouble.noPage} message={text.trouble.noPageHelp} />;
  }
}
