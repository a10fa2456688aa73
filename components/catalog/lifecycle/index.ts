export type { Impact } from "../resource-types";
