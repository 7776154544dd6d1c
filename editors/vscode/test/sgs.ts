import { resolve } from "node:path";

export const SGS: string = resolve(process.env.SGS ?? "../../target/debug/sgs");
