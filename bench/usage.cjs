// Loaded into a run of the CLI, to report its peak resident kilobytes and its microseconds of processor time.
process.on("exit", () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  require("node:fs").writeSync(2, `usage ${maxRSS} ${userCPUTime + systemCPUTime}`);
});
