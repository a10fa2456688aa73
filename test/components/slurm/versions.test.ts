import assert from "node:assert/strict";
import { slurmVersionIn } from "../../../components/catalog/slurm-versions";

describe("the Slurm version of an image", () => {
  it("is read from the tag, and not from the registry's path", () => {
    assert.equal(slurmVersionIn("registry.example.org:5000/slurm24.05.1/worker:4.1.7-slurm25.11.3"), "25.11.3");
    assert.equal(slurmVersionIn("registry.example.org/slurm24.05.1/worker:latest"), undefined);
  });

  it("is read from a bare tag, and from a reference with a digest", () => {
    assert.equal(slurmVersionIn("4.1.7-slurm25.11.3"), "25.11.3");
    assert.equal(slurmVersionIn("worker:4.1.7-slurm25.11.3@sha256:1abc"), "25.11.3");
  });
});
