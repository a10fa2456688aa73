// Names that released programs use, each of which now has a better one.
import type { UsersAndAccountsArgs } from "./slurm/users/args";

/** @deprecated Use `UsersAndAccountsArgs`. */
export interface PeopleArgs extends UsersAndAccountsArgs {}
