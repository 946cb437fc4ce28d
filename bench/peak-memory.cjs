// Loaded into a run of the CLI, to report its peak resident memory in kilobytes.
process.on("exit", () => require("node:fs").writeSync(2, `peak ${process.resourceUsage().maxRSS}`));
