import type { Span, Summary } from "../summary";

const MAX_BOXES = 12;

/** The cluster at a glance: what the controller schedules, what it records to, and what the jobs see. */
export function mermaidDiagram({ pools, shares, databases }: Summary): string {
  const workers = pools
    .filter(({ runsJobs }) => runsJobs)
    .map(({ name, vmSize, nodes }) => `${name}: ${span(nodes)} x ${vmSize}`);
  const groups: [id: string, title: string, labels: string[], edge: string][] = [
    ["workers", "Workers", workers, "control --> workers"],
    ["databases", "Databases", databases.map(({ engine, disk }) => `${engine}, ${disk}`), "control --- databases"],
    [
      "shares",
      "Shares",
      shares.map(({ name, sizeGiB }) => `${name}, ${sizeGiB} GiB`),
      `${workers.length > 0 ? "workers" : "control"} --> shares`,
    ],
  ];
  const lines = groups
    .filter(([, , labels]) => labels.length > 0)
    .flatMap(([id, title, labels, edge]) => {
      const shown =
        labels.length > MAX_BOXES
          ? [...labels.slice(0, MAX_BOXES - 1), `${labels.length - MAX_BOXES + 1} more`]
          : labels;
      return [
        `subgraph ${id}["${title}"]`,
        ...shown.map((text, index) => `  ${id}${index}["${escape(text)}"]`),
        "end",
        edge,
      ];
    });
  return ["flowchart LR", 'control["Login and controller"]', ...lines].join("\n  ");
}

function span({ alwaysOn, max }: Span): string {
  return alwaysOn === max ? String(max) : `${alwaysOn} to ${max}`;
}

function escape(text: string): string {
  return text.replace(/[^\w ,.:-]/gu, (character) => `#${character.codePointAt(0) ?? 0};`);
}
