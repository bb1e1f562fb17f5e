import { clientCommands } from '../../lib/cli/client-commands.ts';
import { dispatch } from '../../lib/cli/dispatch.ts';

const commands = {
  ...clientCommands,
  serve: { summary: '', load: () => import('../../lib/cli/serve.ts') },
  demo: { summary: '', load: () => import('../../lib/cli/demo.ts') },
  doctor: { summary: '', load: () => import('../../lib/cli/doctor.ts') },
};

/** Runs a command without the cost of a process. It takes over the output meanwhile, so run one at a time. */
export async function runCommand(args: readonly string[], env = {}) {
  const output = { stdout: '', stderr: '' };
  const streams = ['stdout', 'stderr'] as const;
  for (const name of streams) process[name].write = (text) => Boolean((output[name] += String(text)));
  try {
    const code = await dispatch(commands, [...args], env);
    return { code, ...output };
  } finally {
    for (const name of streams) Reflect.deleteProperty(process[name], 'write');
  }
}
