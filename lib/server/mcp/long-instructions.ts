const KEPT_BY_CLAUDE_CODE = 2048;

/** A warning for the operator if clients would cut the server's instructions, whose end is INSTRUCTIONS_FILE. */
export function warnOfLongInstructions({ instructions }: { instructions: string }): string[] {
  const excess = instructions.length - KEPT_BY_CLAUDE_CODE;
  if (excess <= 0) return [];
  return [
    `With INSTRUCTIONS_FILE, the server's instructions have ${instructions.length} characters, and Claude Code keeps only the first 2,048. Shorten the file by ${excess} characters.`,
  ];
}
