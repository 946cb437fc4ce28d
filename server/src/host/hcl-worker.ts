import { parentPort } from "node:worker_threads";
import { parse } from "@cdktf/hcl2json";
import { verdictFromFailure } from "./hcl-verdict.js";

// Answers each text with a verdict. The checker sends one at a time.
parentPort?.on("message", (text: string) => {
  parse("file.tf", text).then(
    () => parentPort?.postMessage({ status: "valid" }),
    (error: unknown) => parentPort?.postMessage(verdictFromFailure(error)),
  );
});
