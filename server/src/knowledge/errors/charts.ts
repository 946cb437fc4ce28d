import { CHECK_CODE, SHOW_CHART, type Signature } from "./signature.js";

const REPOSITORY = '(?:looks like "(?<url>[^"]{1,300})" )?is not a valid chart repository';
const FETCH_INDEX = "curl -sSIL {{url}}/index.yaml";
const SOURCE_RULES = ["chart-source-invalid", "chart-retired"];

/** Helm cannot find or load the chart. */
export const CHART_ERRORS: readonly Signature[] = [
  {
    id: "chart-name-prefixed",
    title: "The chart's name has a repository prefix",
    match: [
      /chart "(?<prefix>[^"]{1,200})\/(?<name>[^"/]{1,100})"(?: version "[^"]{0,60}")? not found in (?<url>\S{1,300})/,
    ],
    cause:
      'Helm looks up "{{prefix}}/{{name}}" word for word in {{url}}. A prefix names a local `helm repo add` alias, and does not go with a `repository` URL.',
    fix: 'Drop the prefix and keep `repository`: `chart = "{{name}}"`.',
    confirm: "helm show chart {{name}} --repo {{url}}",
    rules: ["chart-source-invalid", "chart-not-found", "chart-repository-alias"],
  },
  {
    id: "chart-version-missing",
    title: "The repository has no such chart version",
    match: [/chart "(?<name>[^"]{1,200})" version "(?<version>[^"]{1,60})" not found in (?<url>\S{1,300})/],
    cause:
      '{{url}} lists no version "{{version}}" of the chart {{name}}. `version` is the chart\'s own version: not the app version (appVersion, the image tag), and never `latest`.',
    fix: "Set `version` to a published chart version; after `helm repo add`, `helm search repo {{name}} --versions` lists them. If the command below fails too, the chart's name or the repository is wrong.",
    confirm: "helm show chart {{name}} --repo {{url}}",
    rules: ["chart-not-found", "chart-version-invalid", "chart-retired"],
  },
  {
    id: "chart-missing",
    title: "The repository has no such chart",
    match: [/chart "(?<name>[^"]{1,200})" not found in (?<url>\S{1,300})/],
    cause: '{{url}} lists no chart named "{{name}}", or only prerelease versions of it.',
    fix: "Correct `chart` to a name in the repository's index.yaml, or `repository` if the chart has moved. For a prerelease, set its exact `version`.",
    confirm: "helm show chart {{name}} --repo {{url}} --devel",
    rules: ["chart-not-found", ...SOURCE_RULES],
  },
  {
    id: "chart-shadowed",
    title: "A local folder hides the chart",
    match: [/Chart\.yaml file is missing/],
    cause:
      "Helm loaded a local folder that has no Chart.yaml. A directory with the same name as `chart`, where Terraform runs, is used in place of the chart in `repository`.",
    fix: "Rename or move that folder. If the chart is meant to be local, point `chart` at the folder that holds Chart.yaml.",
    confirm: "ls -d {{chartName}}",
    rules: ["chart-shadowed", "local-chart-missing"],
  },
  {
    id: "chart-dependencies-missing",
    title: "The chart's dependencies are not fetched",
    match: [/missing in charts\/ directory(?:: (?<names>[\w.-]{1,100}(?:, [\w.-]{1,100}){0,20}))?/],
    cause:
      "The chart's Chart.yaml lists dependencies that are not in its charts/ directory: {{names|the subcharts}}.",
    fix: "Set `dependency_update = true` on the release, or run `helm dependency update {{chart}}` and commit the result.",
    confirm: "helm dependency list {{chart}}",
    rules: ["local-chart-dependencies"],
  },
  {
    id: "chart-path-missing",
    title: "The local chart does not exist",
    match: [/\bpath "(?<path>[^"]{1,300})" not found/],
    cause:
      "There is no chart at the local path {{path}} on this machine. A relative path starts at the folder where Terraform runs, not at the module's.",
    fix: 'Keep the chart with the module and write `chart = "${path.module}/..."`. Check that it is committed, and present in the job that applies.',
    confirm: "ls {{path}}/Chart.yaml",
    rules: ["local-chart-missing", "local-chart-absolute-path"],
  },
  {
    id: "repository-alias-missing",
    title: "The repository is an alias that this machine lacks",
    match: [/(?:^|: )repo (?<alias>[\w.-]{1,100}) not found/],
    cause:
      'Helm takes "{{alias}}" for a repository alias, which exists only on machines where someone ran `helm repo add`.',
    fix: "Set `repository` to the repository's URL, with `https://` or `oci://`, and `chart` to the bare name. For a local chart, start the path with `${path.module}/`.",
    confirm: "helm repo list",
    rules: ["chart-repository-alias", "local-chart-missing", ...SOURCE_RULES],
  },
  {
    id: "repository-cache-missing",
    title: "Helm's local repository cache is missing",
    match: [/no cached repo(?:sitory)? (?:found|for)|try 'helm repo update'/],
    cause:
      "This machine's Helm configuration lists a repository whose index is not in Helm's cache, or is out of date there.",
    fix: "Run `helm repo update`, or remove the stale alias with `helm repo remove`. Give `repository` as a URL.",
    confirm: "helm repo list",
    rules: ["chart-repository-alias"],
  },
  {
    id: "repository-unset",
    title: "The chart has no repository",
    match: [/non-absolute URLs should be in form of repo_name\/path_to_chart(?:, got: (?<name>\S{1,200}))?/],
    cause: "`chart` is {{name|a bare name}}, there is no `repository`, and no local folder has that name.",
    fix: "Set `repository` to the chart's URL, or give a local chart as `${path.module}/...`.",
    confirm: "helm search hub {{name}} --list-repo-url",
    rules: ["chart-source-invalid", "local-chart-missing", "chart-repository-alias"],
  },
  {
    id: "repository-scheme",
    title: "Helm does not know the repository's scheme",
    match: [/could not find protocol handler for/],
    cause: "`repository` is a local path, or a URL with no scheme or one that Helm cannot fetch.",
    fix: "Start it with `https://` or `oci://`. For a local chart, remove `repository` and put the path in `chart`.",
    confirm: CHECK_CODE,
    rules: SOURCE_RULES,
  },
  {
    id: "repository-retired",
    title: "The chart repository has been retired",
    match: [/"(?<url>https?:\/\/kubernetes-charts(?:-incubator)?\.storage\.googleapis\.com)\/?"/],
    cause: "{{url}} held the deprecated stable and incubator charts, and no longer serves them.",
    fix: "Move to the chart's successor in its maintainers' repository, such as ingress-nginx for nginx-ingress; its versions and keys differ. The old charts are archived at https://charts.helm.sh/stable and https://charts.helm.sh/incubator.",
    confirm: FETCH_INDEX,
    rules: ["chart-retired"],
  },
  {
    id: "repository-is-registry",
    title: "An OCI registry is given as an HTTP repository",
    match: [
      /looks like "https?:\/\/(?<registry>(?:ghcr\.io|quay\.io|public\.ecr\.aws|mcr\.microsoft\.com|registry\.k8s\.io|(?:registry-1\.)?docker\.io|[\w.-]{1,100}(?:\.pkg\.dev|\.azurecr\.io|\.ecr\.[\w-]{1,30}\.amazonaws\.com))(?:\/[^"]{0,200})?)" is not a valid/,
    ],
    cause: "{{registry}} is an OCI registry, which has no index.yaml.",
    fix: 'Change the URL\'s scheme: `repository = "oci://{{registry}}"`.',
    confirm: "helm show chart oci://{{registry}}/{{chartName}}",
    rules: SOURCE_RULES,
  },
  {
    id: "repository-is-source-page",
    title: "The repository is a source code page",
    match: [
      /looks like "(?<url>https?:\/\/(?:www\.)?(?:github\.com|bitbucket\.org|artifacthub\.io)\/[^"]{0,300})" is not a valid/,
    ],
    cause: "{{url}} is a web page about the chart, not a chart repository: it serves no index.yaml.",
    fix: "Set `repository` to the URL that the chart's README gives for `helm repo add`. On GitHub that is usually https://OWNER.github.io/NAME, or an `oci://` address.",
    confirm: FETCH_INDEX,
    rules: SOURCE_RULES,
  },
  {
    id: "repository-refused",
    title: "The repository refuses access",
    match: [
      /(?:failed to fetch|[Cc]ould not download chart|Unable to locate chart|[Ll]ogin to OCI registry|OCI Registry).{0,600}?(?:\b40[13]\b|[Uu]nauthorized|(?<!permission )denied|failed to authorize|authorization failed)/,
    ],
    cause:
      "The chart's repository or registry answered 401 or 403. It needs credentials, they have expired, or it has been retired or moved.",
    fix: "Set `repository_username` and `repository_password`, or log in to an `oci://` registry with the provider's `registries` (`registry` in provider 2). For a public chart, check the URL, and run `helm registry logout` to drop a stale token.",
    confirm: SHOW_CHART,
    rules: ["chart-retired", "chart-source-invalid"],
  },
  {
    id: "repository-unreachable",
    title: "The repository cannot be reached",
    match: [new RegExp(`${REPOSITORY} or cannot be reached: Get `)],
    cause:
      "This machine gets no answer that it trusts from {{url|the repository}}: its name, the network, a proxy or its certificate is at fault.",
    fix: "Check the `repository` URL, DNS and HTTPS_PROXY where Terraform runs; for a private CA, set `repository_ca_file`. The release's `timeout` plays no part.",
    confirm: FETCH_INDEX,
    rules: SOURCE_RULES,
  },
  {
    id: "repository-invalid",
    title: "The URL is not a chart repository",
    match: [new RegExp(REPOSITORY)],
    cause:
      "{{url|The repository}} serves no valid index.yaml. The URL is wrong, the repository has moved or been retired, or it is an OCI registry.",
    fix: "Set `repository` to the URL that the chart's README gives for `helm repo add`, without `/index.yaml` or the chart's name. A registry needs `oci://` in place of `https://`.",
    confirm: FETCH_INDEX,
    rules: SOURCE_RULES,
  },
  {
    id: "chart-unavailable",
    title: "The chart cannot be downloaded",
    match: [/could not download chart|Error locating chart|Unable to locate chart|failed to download "/],
    cause: "Helm found no chart for this `repository`, `chart` and `version`, or could not download it.",
    fix: "Check all three against the chart's README. With `oci://`, Helm appends `chart` to `repository`, and `version` must equal a tag exactly, a leading `v` included.",
    confirm: SHOW_CHART,
    rules: ["chart-not-found", "chart-version-invalid", ...SOURCE_RULES],
  },
];
