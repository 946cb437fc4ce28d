/** A `values` argument with one heredoc. Later lines of the YAML bring their own margin of two. */
export const heredoc = (yaml: string) => `values = [<<-YAML\n  ${yaml}\nYAML\n]`;

/** Other blocks, and then a release with these arguments. */
export const beside = (blocks: string, releaseArguments: string) =>
  `${blocks}\nresource "helm_release" "app" {\n  ${releaseArguments}\n}\n`;
