import { useEffect, useMemo, useRef } from "preact/hooks";
import { toast } from "../../kit/Toast";
import { Connection } from "../../protocol/connection";
import { followPage } from "../../protocol/page";
import { inPageLanguage, ROOT } from "../../protocol/root";
import { stored } from "../../protocol/storage";
import { seatKey } from "../people/seats";
import { lookForUpgrade } from "./upgrades";

/** A connection for as long as the component lives, checked whenever the phone wakes. */
export function useConnection(
  code: string,
  token: string | undefined,
  onRefusal: (message: string) => void = toast,
): Connection {
  const tell = useRef(onRefusal);
  tell.current = onRefusal;
  const connection = useMemo(() => {
    return new Connection({
      url: inPageLanguage(`${location.origin.replace(/^http/, "ws")}${ROOT}/ws/${code}`),
      token,
      brief: true,
      storage: (name) => stored(seatKey(code, token) + name),
      onRefusal: ({ message }) => tell.current(message),
    });
  }, [code, token]);
  useEffect(() => {
    connection.link.start();
    const unfollow = followPage(connection);
    // Each socket after the first may have reached a server that has been upgraded meanwhile.
    const unwatch = connection.sockets.subscribe((count) => count > 1 && lookForUpgrade());
    return () => {
      unwatch();
      unfollow();
      connection.close();
    };
  }, [connection]);
  return connection;
}
