export const SERVICES = ["registry", "packaging", "selection", "calibration", "gateway"] as const;
export type ServiceName = (typeof SERVICES)[number];

export interface ServeOptions {
  port: number;
  host: string;
  data: string;
  only?: ServiceName[];
  import?: string[];
  restore?: string;
  seed?: boolean;
}
