import { dispatch } from "./cli/dispatch.ts";

dispatch(process.argv.slice(2)).then((exitCode) => process.exit(exitCode));
