import { HandZone, MeldZone } from "./melds.js";
import { all } from "./page.js";
import { SuitZone } from "./suits.js";
import { everyZone, Zone } from "./zone.js";

export { everyZone, face, keys, named } from "./zone.js";

const KINDS = { hand: HandZone, melds: MeldZone, suits: SuitZone };
everyZone.push(...all("[data-zone]").map((part) => new (KINDS[part.dataset.kind] ?? Zone)(part)));
