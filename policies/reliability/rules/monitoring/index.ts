export { alertUnheard } from "./alert-unheard";
export { collectionRuleOrder } from "./collection-rule-order";
export { containerInsightsRule } from "./container-insights-rule";
export { logAlertLimits } from "./log-alert-limits";
