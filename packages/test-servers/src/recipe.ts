/** How to run one kind of server, as a container and as a local program. */
export interface Recipe {
  container: {
    image: string;
    port: number;
    command: string[];
    environment?: Record<string, string>;
    readyLine: RegExp;
  };
  local: {
    program: string;
    args(port: number, folder: string): string[];
    readyLine: RegExp;
    /** Fills an empty data folder before the first start. */
    initialise?: { program: string; args(folder: string): string[] };
    /** The quickest way out that leaves nothing behind. */
    stopSignal: "SIGKILL" | "SIGQUIT";
    refusesRoot?: boolean;
  };
}

export interface RunningServer {
  host: string;
  port: number;
  /** Ends the server with SIGKILL and keeps its data. */
  kill(): Promise<void>;
  /** Kills the server if it runs, then starts it on the same port, with its data unless wiped. */
  restart(options?: { wipe?: boolean }): Promise<void>;
  /** Ends the server and removes its data. */
  stop(): Promise<void>;
}
