export { dataProtected } from "./data-protected";
