// The setup page.
import { Connect } from './connect.tsx';
import { showPage } from './frame.tsx';
import { Text } from './language.tsx';
import { useSession } from './session.ts';
import { Workspace } from './workspace.tsx';

function SetupPage() {
  return (
    <main class="setup">
      <div class="intro">
        <h1>
          <Text name="title" />
        </h1>
        <p>
          <Text name="lede" />
        </p>
      </div>
      <Connect />
      <Workspace key={useSession().visit} />
    </main>
  );
}

showPage('connectTitle', <SetupPage />);
