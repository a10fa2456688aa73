import { isOlder, parseImage } from "../../../../components/util/versions";
import type { Field } from "../../../engine/field";
import { isKubernetesObject, Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";
import { podTemplatesOf, usesOtherTemplates } from "../../../reading/clickhouse";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

const FLOATING_TAG = /^(latest|stable|main|master|head|nightly|edge|lts)?(-alpine)?$/i;

function isFloating(image: Field, isInValues: boolean): boolean {
  // A chart fills in a tag that its values leave out.
  if (image.members().length > 0)
    return (
      image.at("digest").isEmpty && image.at("tag").matches(FLOATING_TAG) && !(isInValues && image.at("tag").isEmpty)
    );
  const { name, tag, digest } = parseImage(image.text() ?? "");
  return name !== "" && digest === undefined && (tag === undefined ? !isInValues : FLOATING_TAG.test(tag));
}

/** Where an operator or a chart chooses `latest` if nothing is said. */
function* floatingDefaults(resource: Resource): Iterable<Field> {
  const { kind, props } = resource;
  if ((kind === Kind.ClickHouse || kind === Kind.Keeper) && !usesOtherTemplates(resource)) {
    const images = podTemplatesOf(resource)
      .flatMap((template) => template.at("spec.containers").items())
      .map((container) => container.at("image"));
    if (images.every(({ isAbsent }) => isAbsent)) yield props.at("spec.templates.podTemplates");
  }
  const hook = props.at("values.crdHook");
  const hasHook = isReleaseOf(resource, OPERATORS.clickhouse) && !isOlder(props.at("version").text(), "0.25.6");
  if (hasHook && hook.at("enabled").isNotOff && hook.at("image.tag").isAbsent) yield hook.at("image.tag");
}

export const unpinnedImage: ResourceRule = {
  id: "unpinned-image",
  level: "mandatory",
  severity: "medium",
  reason:
    "An image without a version changes under a running cluster whenever a pod moves, and a database may not survive that.",
  fix: "Name the image with a version or a digest.",
  kinds: [Kind.AnyObject, ...HELM_KINDS],
  *check(resource) {
    const { kind, props } = resource;
    const isHelm = !isKubernetesObject(kind);
    // Fluid and NVIDIA keep the tag in a field of its own, and a definition only describes such fields.
    if (kind === Kind.Definition || kind === Kind.NicPolicy || kind.startsWith("data.fluid.io/")) return;
    for (const image of props.at(isHelm ? "values" : "spec").descendants()) {
      if (image.key === "image" && isFloating(image, isHelm)) yield image.violation("The image is not pinned.");
    }
    for (const field of floatingDefaults(resource))
      yield field.violation("The image is not pinned: the default is `latest`.");
  },
};
