/** What Microsoft's sign-in libraries read before they ask a tenant's `authority` for a token. */
exports.discoveryDocument = (authority) => ({
  tenant_discovery_endpoint: `${authority}/v2.0/.well-known/openid-configuration`,
  authorization_endpoint: `${authority}/oauth2/v2.0/authorize`,
  token_endpoint: `${authority}/oauth2/v2.0/token`,
  issuer: `${authority}/v2.0`,
});
