// The record page, at /records/ID. At /records/ it only lists.
import { Fragment } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Account } from './account.tsx';
import { showPage } from './frame.tsx';
import { Text } from './language.tsx';
import { RecordList } from './record-list.tsx';
import { RecordPanel } from './record-panel.tsx';
import { recordPath } from './records.ts';
import { useSession } from './session.ts';
import { address, config } from './site.ts';

function idInAddress(): string | undefined {
  const [id] = location.pathname.slice(new URL(address('records/')).pathname.length).split('/');
  return id || undefined;
}

function RecordPage() {
  const { visit, token } = useSession();
  const [id, setId] = useState(idInAddress);
  useEffect(() => addEventListener('popstate', () => setId(idInAddress())), []);

  function open(next: string) {
    history.pushState(null, '', address(recordPath(next)) + location.search);
    setId(next);
  }

  return (
    <main class={token ? 'record' : 'record gate'}>
      {!(token && id) && (
        <div class="intro">
          <h1>
            <Text name="recordTitle" />
          </h1>
          <p>
            <Text name={config.signIn === 'none' ? 'recordsNeedSignIn' : 'recordLede'} />
          </p>
        </div>
      )}
      <Fragment key={visit}>
        <Account />
        {token && id && <RecordPanel key={id} id={id} />}
        {token && <RecordList openId={id} onOpen={open} />}
      </Fragment>
    </main>
  );
}

showPage('recordTitle', <RecordPage />);
