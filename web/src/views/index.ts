import type { View } from "../view";
import { assess } from "./assess";
import { compare, pool } from "./combine";
import { diagnose } from "./diagnose";
import { learn } from "./learn";
import { planReplication, planStudy } from "./plan";
import { scan } from "./scan";
import { table } from "./table";
import { weigh } from "./weigh";

/** Every view, in the order of the tabs. The page opens on the first. */
export const VIEWS: [View, ...View[]] = [
  assess,
  planStudy,
  planReplication,
  pool,
  compare,
  weigh,
  diagnose,
  scan,
  table,
  learn,
];
