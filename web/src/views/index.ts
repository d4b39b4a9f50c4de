import type { View } from "../view";
import { assess } from "./assess";
import { learn } from "./learn";
import { planReplication, planStudy } from "./plan";
import { table } from "./table";

/** Every view, in the order of the tabs. The page opens on the first. */
export const VIEWS: [View, ...View[]] = [assess, planStudy, planReplication, table, learn];
