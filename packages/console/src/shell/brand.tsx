import type { ReactNode } from "react";
import logo from "./logo.svg";

export function Brand(): ReactNode {
  return (
    <div className="brand">
      <img src={logo} alt="" width={22} height={22} />
      Skillplane
    </div>
  );
}
