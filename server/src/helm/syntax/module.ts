import type { HclFile } from "../../hcl/ast.js";
import { findBlocks } from "../../hcl/query.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { providerRequirements } from "../../terraform/provider-version.js";
import type { Edit } from "../../text/edit.js";
import { convertBlocks } from "./blocks.js";
import { convertConstraint } from "./constraint.js";
import { blocked, type Conversion, converted, joinConversions } from "./conversion.js";
import { isWithin } from "./excerpt.js";
import { partsOf } from "./parts.js";
import { findListReferences } from "./references.js";

/**
 * The syntax of one module's own files for provider 3: blocks, references and constraints. It does not look
 * at values. `others` are further instances of the module, whose callers can pass in other releases. The
 * edits still need `realign`.
 */
export function planModuleMigration(instance: ModuleInstance, ...others: ModuleInstance[]): Conversion {
  const { files } = instance.module;
  const references = new Map(
    [instance, ...others]
      .flatMap(findListReferences)
      .map(({ at, edits }) => [`${at.file.path}:${at.start}:${at.end}`, edits]),
  );
  const constraints = providerRequirements(instance, "hashicorp/helm").constraints;
  const inner = [...[...references.values()].flat(), ...constraints.flatMap(convertConstraint)];
  return joinConversions(
    files.map((file) =>
      convertFile(
        file,
        inner.filter((edit) => edit.file === file.source),
      ),
    ),
  );
}

function convertFile({ source: file, body }: HclFile, inner: readonly Edit[]): Conversion {
  return joinConversions(
    body.blocks.flatMap((block) => {
      const own = inner.filter((edit) => isWithin(edit, block));
      if (partsOf(block).length === 0) return converted(own);
      return [
        convertBlocks({ file, block }, undefined, own),
        ...findBlocks(block.body, "set_string").map(({ type }) =>
          blocked(file.span(type), 'Provider 3 has no set_string. Write it as set, with type = "string".'),
        ),
      ];
    }),
  );
}
