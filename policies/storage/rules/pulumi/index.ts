export { dataProtected } from "../accounts/data-protected";
