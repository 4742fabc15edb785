import { halatafl } from "./halatafl.js";
import { morris } from "./morris.js";
import { tabula } from "./tabula.js";
import { tafl } from "./tafl.js";

/** @type {Record<string, import("./family.js").Family>} By the name of the rules' class. */
export const FAMILIES = { halatafl, morris, tabula, tafl };
