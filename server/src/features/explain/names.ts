import type { Release } from "../../helm/release.js";
import { deepMarks, knownString } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import type { Failure } from "./recognise.js";
import type { Names } from "./wording.js";

/** The project is in the address of every Google service account but Compute Engine's default one. */
const GOOGLE_PROJECT =
  /^([^@]+)@appspot\.gserviceaccount\.com$|@([^.]+)\.iam\.gserviceaccount\.com$|^(\d+)-compute@/;

/** What fills a signature's placeholders. The output tells what happened, so it overrules the code. */
export function namesFor({ names, address }: Failure, release: Release | undefined): Names {
  const argument = (name: string) => {
    const value = release?.resource.argument(name)?.value;
    return value && (deepMarks(value) & Mark.sensitive) === 0 ? knownString(value) : undefined;
  };
  const hasDefaultNamespace = release !== undefined && !release.resource.argument("namespace");
  // Without a `with` line, the output gives neither the module path nor the instance key.
  const isPartial = address === undefined || (release?.address.endsWith(`.${address}`) ?? false);
  return {
    ...names,
    address: isPartial ? release?.address : address,
    release: names["release"] ?? argument("name"),
    namespace: names["namespace"] ?? (hasDefaultNamespace ? "default" : argument("namespace")),
    chartName: argument("chart"),
    ...chartArguments(argument("repository"), argument("chart")),
    project: GOOGLE_PROJECT.exec(names["user"] ?? "")
      ?.slice(1)
      .find(Boolean),
  };
}

/** The chart as `helm` takes it: only an HTTP repository is an argument of its own. */
function chartArguments(repository: string | undefined, chart: string | undefined): Names {
  if (!repository) return { chart };
  if (/^https?:/.test(repository)) return { chart, repository };
  return { chart: chart && `${repository.replace(/\/$/, "")}/${chart}` };
}
