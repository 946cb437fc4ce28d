import path from "node:path";
import { complete } from "../../server/src/features/completion/completion.js";
import { engineWith } from "../support/engine.js";

const VALUES = `# -- How many pods run
replicaCount: 1
controller:
  # -- (string) The kind of workload
  kind: Deployment
  service:
    # -- Whether there is a *Service*
    enabled: true
    annotations: {}
podAnnotations: {}
"grafana.ini":
  "on": 1
env: []
`;

const SCHEMA = {
  properties: {
    controller: { properties: { kind: { enum: ["DaemonSet", "Deployment"] } } },
    env: { items: { properties: { name: { type: "string" }, secret: { type: "boolean" } } } },
  },
};

const CHART_FILES = {
  "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\ndescription: A <b>web</b> server\n",
  "chart/values.yaml": VALUES,
  "chart/values.schema.json": JSON.stringify(SCHEMA),
  "chart/templates/pod.yaml": "priority: {{ .Values.controller.priority }}\n",
};

export const releaseWith = (body: string) =>
  `resource "helm_release" "app" {\n  name  = "app"\n  chart = "./chart"\n${body}\n}\n`;

/** An engine that has loaded its charts, with the cursor at `$0`. A string is the rest of a release's body. */
export async function editing(example: string | Record<string, string>) {
  const files = typeof example === "string" ? { "main.tf": releaseWith(example) } : example;
  const [name, marked] = Object.entries(files).find(([, content]) => content.includes("$0")) ?? ["", ""];
  const { engine, root } = engineWith({ ...CHART_FILES, ...files, [name]: marked.replace("$0", "") });
  const read = engine.sources.read(path.join(root, name));
  if (read.status !== "read") throw new Error(`${name} is ${read.status}`);
  const cursor = { file: read.source, offset: marked.indexOf("$0") };
  for (const { chart } of engine.helmModules(root).flatMap(({ releases }) => releases)) {
    chart.load();
    chart.versions();
  }
  await engine.charts.settled();
  return { engine, root, cursor, modules: engine.helmModules(root) };
}

export async function completing(example: string | Record<string, string>) {
  const { engine, root, cursor } = await editing(example);
  complete(engine, [root], cursor);
  await engine.charts.settled();
  const { items } = complete(engine, [root], cursor);
  const { text } = cursor.file;
  return {
    items,
    labels: items.map(({ label }) => label),
    /** The cursor's line, trimmed, once the item is accepted. */
    accept: (label: string): string | undefined => {
      const item = items.find((each) => each.label === label);
      const line = cursor.file.lineRangeAt(cursor.offset);
      return (
        item &&
        (text.slice(line.start, item.range.start) + item.text + text.slice(item.range.end, line.end)).trim()
      );
    },
  };
}
