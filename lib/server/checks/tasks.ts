// What a thread can run: each export is a task, with one argument. Plain data goes in and comes out.
export { examine } from '../../evidence/index.ts';
