import { request } from "./http";
import type {
  DeviceLinkReply,
  MySeatReply,
  MyTablesReply,
  ProfileReply,
  ProfilesReply,
  RecoveryReply,
  SignedInReply,
} from "./messages.generated";

/** Stands in for a profile's id in a request that may read or set any profile's cookie. */
const ANY = "any";

const seatRoute = (code: string) => `/api/me/tables/${encodeURIComponent(code)}/seat`;

export const fetchProfiles = async () =>
  (await request<ProfilesReply>("/api/profiles", { profile: ANY })).profiles;
export const createProfile = (name: string, device: string) =>
  request<SignedInReply>("/api/profiles", { body: { name, device }, profile: ANY });
export const recoverProfile = (recovery: string, device: string) =>
  request<SignedInReply>("/api/profiles/recover", { body: { recovery, device }, profile: ANY });
export const joinProfile = (link: string, device: string) =>
  request<SignedInReply>("/api/profiles/join", { body: { link, device }, profile: ANY });

export const fetchProfile = (profile: string) => request<ProfileReply>("/api/me", { profile });
export const renameProfile = (profile: string, name: string) =>
  request<ProfileReply>("/api/me", { method: "PUT", body: { name }, profile });
export const deleteProfile = (profile: string) =>
  request<unknown>("/api/me", { method: "DELETE", profile });
export const makeDeviceLink = (profile: string) =>
  request<DeviceLinkReply>("/api/me/link", { method: "POST", profile });
export const makePhrase = (profile: string) =>
  request<RecoveryReply>("/api/me/recovery", { method: "POST", profile });
export const signOut = (profile: string, device: string) =>
  request<ProfileReply>(`/api/me/devices/${device}`, { method: "DELETE", profile });

export const myTablesRoute = (query: Record<string, string>) =>
  `/api/me/tables?${new URLSearchParams(query).toString()}`;
export const fetchMyTables = (profile: string, route: string) =>
  request<MyTablesReply>(route, { profile });
/** A seat that has passed on is not taken back: its owner is first told what happened. */
export const fetchMySeat = (profile: string, code: string) =>
  request<MySeatReply>(seatRoute(code), { body: { take_back: false }, profile });
export const adoptSeat = (profile: string, code: string, token: string) =>
  request<unknown>(seatRoute(code), { method: "PUT", body: { token }, profile });
