import path from "node:path";
import { bundle } from "./bundle.mjs";

/**
 * Like `bundle`, but each named package goes to a file of its own, which Node reads only when the code that
 * imports it first runs. esbuild itself splits only ES modules, and those start more slowly.
 */
export async function bundleWithLazyPackages(packageNames, options) {
  const specifiersByPackage = new Map(packageNames.map((name) => [name, new Set()]));
  const inputs = await bundle({ ...options, plugins: [redirectToPackageFiles(specifiersByPackage)] });
  const packageInputs = [...specifiersByPackage]
    .filter(([, specifiers]) => specifiers.size > 0)
    .map(([name, specifiers]) => bundlePackage(name, specifiers, path.dirname(options.outfile)));
  return [inputs, ...(await Promise.all(packageInputs))].flat();
}

function redirectToPackageFiles(specifiersByPackage) {
  const filter = new RegExp(`^(${[...specifiersByPackage.keys()].join("|")})(/|$)`);
  return {
    name: "lazy-packages",
    setup(build) {
      build.onResolve({ filter: /^\.\/packages\//, namespace: "lazy" }, ({ path }) => ({
        path,
        external: true,
      }));
      build.onResolve({ filter }, ({ path }) => ({ path, namespace: "lazy" }));
      build.onLoad({ filter, namespace: "lazy" }, ({ path: specifier }) => {
        const [name] = specifier.split("/");
        specifiersByPackage.get(name).add(specifier);
        return { contents: `module.exports = require("./packages/${name}.cjs")["${specifier}"]();` };
      });
    },
  };
}

// All entry points of a package share one file, so that they share its classes too.
function bundlePackage(name, specifiers, folder) {
  const loaders = [...specifiers]
    .toSorted((a, b) => a.localeCompare(b))
    .map((specifier) => `"${specifier}": () => require("${specifier}")`);
  return bundle({
    stdin: { contents: `module.exports = { ${loaders.join(", ")} };`, resolveDir: process.cwd() },
    outfile: path.join(folder, "packages", `${name}.cjs`),
  });
}
