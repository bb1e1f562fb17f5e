export { warnOfLongInstructions } from '../catalogue/instructions.ts';
