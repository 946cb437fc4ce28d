import fs from "node:fs";
import path from "node:path";

export interface Size {
  readonly files: number;
  /** In each file. */
  readonly releases: number;
  /** In each file: blocks of eight lines that have nothing to do with Helm. */
  readonly others: number;
}

export function writeFiles(folder: string, files: Readonly<Record<string, string>>): string {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

export function writeModule(folder: string, { files, releases, others }: Size): string {
  for (const file of upTo(files)) {
    const blocks = [
      ...upTo(releases).map((index) => release(`${file}-${index}`, (file * releases + index) % 10 === 0)),
      ...upTo(others).map((index) => other(`${file}-${index}`)),
    ];
    writeFiles(folder, { [`part-${file}.tf`]: blocks.join("\n") });
  }
  const variables = 'variable "domain" {\n  type    = string\n  default = "example.com"\n}\n';
  return writeFiles(folder, { "variables.tf": variables, ...(releases > 0 && CHART) });
}

export function writeTree(folder: string, modules: number, size: Size): string {
  for (const index of upTo(modules)) writeModule(path.join(folder, `module-${index}`), size);
  return folder;
}

const CHART = {
  "chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
  "chart/values.yaml": "replicas: 1\nhost: ''\nimage:\n  tag: latest\npodAnnotations: {}\n",
  "chart/templates/settings.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  annotations: {{ toYaml .Values.podAnnotations | nindent 4 }}
data:
  host: {{ .Values.host | quote }}
  tag: {{ .Values.image.tag | quote }}
  replicas: {{ .Values.replicas | quote }}
`,
};

/** The mistake is one whose fix is tried. */
function release(id: string, isFaulty: boolean): string {
  const annotation = isFaulty ? "prometheus.io/path" : "path";
  return `locals {
  host-${id} = "app-${id}.\${var.domain}"
}

resource "helm_release" "app-${id}" {
  name      = "app-${id}"
  namespace = "apps"
  chart     = "\${path.module}/chart"
  values    = [yamlencode({ host = local.host-${id}, replicas = 2 })]
  set = [
    { name = "image.tag", value = "v1.2.3" },
    { name = "podAnnotations.${annotation}", value = "/metrics" },
  ]
}
`;
}

function other(id: string): string {
  return `resource "aws_route53_record" "record-${id}" {
  zone_id = "Z0123456789"
  name    = "service-${id}.\${var.domain}"
  type    = "A"
  ttl     = 300
  records = [for host in range(3) : cidrhost("10.0.0.0/24", host)]
}
`;
}

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
