/** Why part of a file was not checked. The message never quotes the file, which may hold a password. */
export interface Problem {
  readonly line: number;
  readonly message: string;
}

/** An action of a Helm template that uses one of Helm's own objects, or `include`. Other Go templates have neither. */
export const HELM_ACTION = /\{\{[^{}\n]{0,200}(\.(Values|Release|Chart)\.|\binclude ")/;

export const UNRENDERED_TEMPLATE =
  "This is a template that has not been rendered. Check what it renders to, as in: helm template CHART | azure-slurm lint -";
