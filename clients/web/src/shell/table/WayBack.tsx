import { IconButton } from "../../kit/Button";
import { text } from "../../kit/text";
import { stored } from "../../protocol/storage";
import { tableKey } from "../people/seats";
import { navigate } from "../routing/navigation";

/** The page on which this device chose to try another move, and so made the table `code`. */
export const wayBackFrom = (code: string) => stored<string>(`${tableKey(code)}from`);

export function WayBack({ code }: { code: string }) {
  const page = wayBackFrom(code).read();
  if (!page) return null;
  return <IconButton icon="back" label={text.origin.back} onClick={() => navigate(page)} />;
}
