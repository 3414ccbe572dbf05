import { stored } from "../../protocol/storage";

/** Set once this browser has seen that a profile has a recovery phrase or a second device. */
export const hasWayBack = (profile: string) => stored<boolean>(`profile.${profile}.has-way-back`);
