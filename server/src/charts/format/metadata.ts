import { asFields, asList, type Fields } from "../../text/json.js";
import { parseYaml } from "../../text/yaml/parser.js";
import { YamlFault } from "../../text/yaml/syntax.js";
import type { ChartDependency, ChartMetadata } from "../chart.js";
import { ChartError } from "../lookup.js";
import { asFlag, asText, asTexts, parsePlainYaml } from "./plain-yaml.js";

export const MAX_METADATA_LENGTH = 256 * 2 ** 10;

/** `label` names the chart in errors. */
export function parseMetadata(
  chartYaml: string,
  requirementsYaml: string | undefined,
  label: string,
): ChartMetadata {
  const fields = parseFile(chartYaml, "Chart.yaml", label);
  const name = asText(fields["name"]);
  if (!name) throw new ChartError("broken-chart", `The Chart.yaml of ${label} has no name.`);
  const required =
    requirementsYaml && parseFile(requirementsYaml, "requirements.yaml", label)["dependencies"];
  return {
    name,
    version: asText(fields["version"]) ?? "",
    apiVersion: asText(fields["apiVersion"]),
    appVersion: asText(fields["appVersion"]),
    kubeVersion: asText(fields["kubeVersion"]),
    description: asText(fields["description"]),
    type: asText(fields["type"]),
    deprecated: asFlag(fields["deprecated"]),
    dependencies: asList(required || fields["dependencies"])
      .map(asFields)
      .flatMap(readDependency),
  };
}

function parseFile(text: string, file: string, label: string): Fields {
  if (text.length > MAX_METADATA_LENGTH)
    throw new ChartError(
      "too-large",
      `The ${file} of ${label} is over ${MAX_METADATA_LENGTH / 2 ** 10} KiB.`,
    );
  try {
    return asFields(parsePlainYaml(text));
  } catch {
    const asHelmReadsIt = parseYaml(text);
    if (asHelmReadsIt instanceof YamlFault ? asHelmReadsIt.code === "limit" : /\*\w/.test(text))
      throw new ChartError("too-large", `The ${file} of ${label} has too many levels or aliases.`);
    throw new ChartError("broken-chart", `The ${file} of ${label} is not valid YAML.`);
  }
}

function readDependency(fields: Fields): ChartDependency[] {
  const name = asText(fields["name"]);
  if (!name) return [];
  return [
    {
      name,
      version: asText(fields["version"]),
      repository: asText(fields["repository"]),
      alias: asText(fields["alias"]),
      condition: asText(fields["condition"]),
      tags: asTexts(fields["tags"]),
      importValues: asList(fields["import-values"]).flatMap(readImport),
    },
  ];
}

function readImport(item: unknown): ChartDependency["importValues"] {
  if (typeof item === "string") return [{ child: `exports.${item}`, parent: "." }];
  const child = asText(asFields(item)["child"]);
  return child ? [{ child, parent: asText(asFields(item)["parent"]) ?? "." }] : [];
}
