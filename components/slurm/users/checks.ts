export { usersAndAccountsErrors, usersAndAccountsWarnings } from "../checks/users";
