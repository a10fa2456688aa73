import assert from "node:assert/strict";

export function describeJobIdentity(lab) {
  describe("the jobs' identity", () => {
    const READ_TOKEN = 'source /run/azure-identity/env; cat "$AZURE_FEDERATED_TOKEN_FILE"';
    const asAda = (...command) =>
      lab.exec("login-0", 'chroot --userspec=2000:2000 /mnt/jail "$@"', ...command, "/bin/bash", "-ec", READ_TOKEN);
    const claimsOf = (token) => JSON.parse(Buffer.from(token.split(".")[1], "base64url").toString());

    it("gives an ordinary user the token of the pod that they work in, even with an empty environment", async () => {
      const inJob = ["srun", "--quiet", "--chdir=/", "--mem=100", "--partition=normal", "--export=NONE"];
      const seen = [await asAda(), await asAda(...inJob)].map(claimsOf);
      assert.deepEqual(
        seen.map((claims) => [claims["kubernetes.io"].pod.name, claims.aud, claims.exp - claims.iat]),
        ["login-0", "fixed-0"].map((pod) => [pod, ["api://AzureADTokenExchange"], 3600]),
      );
    });

    // The kubelet renews the token by the same swap of the volume's files, but only after 48 minutes.
    it("shows the volume's new files in the jail of a running pod", async () => {
      const stored = lab.named(lab.stack, "ConfigMap", "lab-job-identity");
      const store = async (registries) => {
        await lab.cluster.client.apply({ ...stored, data: { ...stored.data, registries } });
        // A change of the pod makes the kubelet look at its volumes at once.
        await lab.kubectl("annotate", "--overwrite", "pod", "login-0", `registries=${registries}`);
        await lab.untilPasses(
          "login-0",
          `[[ $(chroot /mnt/jail cat /run/azure-identity/registries) == "${registries.trim()}" ]]`,
        );
      };
      await store("web.azurecr.io\n");
      await store(stored.data.registries);
    });
  });
}
