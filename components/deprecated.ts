// Names that released programs use, each of which now has a better one.
import type { UsersAndAccountsArgs } from "./slurm/users/args";

/** @deprecated Use `UsersAndAccountsArgs`. */
export interface PeopleArgs extends UsersAndAccountsArgs {}

// eslint-disable-next-line @typescript-eslint/no-deprecated -- Released programs construct it.
export { PrometheusDefinitions } from "./slurm/operators/prometheus-definitions";
