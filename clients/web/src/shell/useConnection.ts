import { useEffect, useMemo } from "preact/hooks";
import { toast } from "../kit/Toast";
import { Connection } from "../protocol/connection";
import { Outbox } from "../protocol/outbox";
import { stored } from "../protocol/storage";
import { tableKey } from "./seats";

/** A connection for as long as the component lives, checked whenever the phone wakes. */
export function useConnection(code: string, token: string | undefined): Connection {
  const connection = useMemo(
    () =>
      new Connection({
        url: `${location.origin.replace(/^http/, "ws")}/ws/${code}`,
        token,
        outbox: new Outbox(token ? stored(`${tableKey(code)}outbox`) : undefined),
        onRefusal: (refusal) => toast(refusal.message),
      }),
    [code, token],
  );
  useEffect(() => {
    const { link } = connection;
    const check = () => {
      if (!document.hidden) connection.wake();
    };
    link.start();
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
    return () => {
      link.stop();
      removeEventListener("online", check);
      document.removeEventListener("visibilitychange", check);
    };
  }, [connection]);
  return connection;
}
