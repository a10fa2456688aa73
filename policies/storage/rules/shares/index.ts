export { shareFitsAccount } from "./share-fits-account";
export { shareQuota } from "./share-quota";
export { shareSnapshots } from "./share-snapshots";
