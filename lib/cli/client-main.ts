// The entry of the one-file client, which no package manager holds to a version of Node.
import { clientCommands } from './client-commands.ts';
import { dispatch } from './dispatch.ts';

const commands = {
  ...clientCommands,
  doctor: { summary: 'Check the way to a sidecar', load: () => import('./client-doctor.ts') },
};

if (typeof URL.parse === 'function') {
  // Not awaited: a host that imports this file, as an app's built-in Node may, would wait for the bridge to end.
  void dispatch(commands, process.argv.slice(2), process.env).then((code) => (process.exitCode = code));
} else {
  process.stderr.write(
    `Node.js ${process.versions.node} is too old for this program. Install a current LTS version.\n`,
  );
  process.exitCode = 1;
}
