import { isDeepStrictEqual } from "node:util";
import { plainValue, walk } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { defineRule } from "../rule.js";
import { placeName } from "../wording.js";
import { quotedPath } from "./documents.js";

export const valuesListReplaced = defineRule({
  id: "values-list-replaced",
  severity: "hint",
  docs: {
    what: "Finds lists whose items a later item of `values` drops.",
    why: "Helm merges maps, but replaces lists whole. That can be the intent, so this is a hint, and there is none when the later list is empty or repeats every earlier item.",
    bad: 'values = [yamlencode({ args = ["--verbose"] }), yamlencode({ args = ["--port=80"] })]',
    good: 'values = [yamlencode({ args = concat(["--verbose"], ["--port=80"]) })]',
  },

  *checkValues(release) {
    for (const { path, node, key } of walk(release.values)) {
      const earlier = node.overrode;
      if (node.kind !== "list" || earlier?.kind !== "list" || node.open || node.items.length === 0) continue;
      if (node.input.form !== "document" || hasMark(node, Mark.placeholder)) continue;
      const kept = node.items.map(plainValue);
      const lost = earlier.items.filter(
        (item) => !kept.some((it) => isDeepStrictEqual(it, plainValue(item))),
      );
      if (lost.length === 0) continue;
      const at = key?.span ?? node.span;
      yield {
        at,
        via: node.input.site,
        holdsSecret: hasMark(node, Mark.sensitive),
        message: `${quotedPath(path, node.input)} loses ${lost.length === 1 ? "an item" : `${lost.length} items`} given ${placeName(earlier.span, at)}: a later document replaces a list, and does not add to it. To keep both, give the whole list once.`,
      };
    }
  },
});
