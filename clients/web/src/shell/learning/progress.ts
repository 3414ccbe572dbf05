import { stored } from "../../protocol/storage";
import { tableKey } from "../people/seats";

export interface Progress {
  hasBegun?: boolean;
  isSkipped?: boolean;
  read: string[];
}

/** Only a table that this browser made for a guided game has any. */
export const progressAt = (code: string) => stored<Progress>(`${tableKey(code)}coach`);
