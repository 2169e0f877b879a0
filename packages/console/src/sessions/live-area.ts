import { API_ROOT, type AreaSkill, type SessionInfo } from "@skillplane/contracts";
import { useEffect, useState } from "react";
import { useSignedIn } from "../sign-in/signed-in.ts";

const RECONNECT_MS = 2000;

export interface Area {
  session: SessionInfo;
  skills: Pick<AreaSkill, "name" | "description">[];
}

/** A session's skills as its WebSocket pushes them, and undefined while that is not connected. */
export function useLiveArea(session: string): Area | undefined {
  const { token } = useSignedIn();
  const [area, setArea] = useState<Area>();

  useEffect(() => {
    const url = `${location.origin.replace(/^http/, "ws")}${API_ROOT}/sessions/${encodeURIComponent(session)}/ws`;
    let socket: WebSocket;
    let retry: ReturnType<typeof setTimeout> | undefined;

    function connect(): void {
      socket = new WebSocket(url, ["skillplane", `bearer.${encodeURIComponent(token)}`]);
      socket.onmessage = ({ data }) => {
        const { type, payload } = JSON.parse(data);
        if (type !== "agent.snapshot") return;
        setArea({ session: payload.session, skills: payload.codemodeStatus.skills });
      };
      socket.onclose = () => {
        setArea(undefined);
        retry = setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    return () => {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
      setArea(undefined);
    };
  }, [session, token]);

  return area;
}
