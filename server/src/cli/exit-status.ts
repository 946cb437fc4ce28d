export const ExitStatus = { clean: 0, findings: 1, couldNotRun: 2 } as const;
