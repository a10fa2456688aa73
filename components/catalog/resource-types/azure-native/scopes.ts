/** The ID template of a resource group, with which most others begin. */
export const GROUP_ID = "/subscriptions/{subscriptionId}/resourceGroups/{resourceGroupName}";

/** The inputs that place a regional resource. Changing either replaces it. */
export const GROUP_AND_REGION = ["resourceGroupName", "location"];
