export { databaseFitsPool } from "./database-fits-pool";
export { databaseRedundancy } from "./database-redundancy";
export { passwordCharacters } from "./password-characters";
